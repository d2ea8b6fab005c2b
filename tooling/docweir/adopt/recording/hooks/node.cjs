// Sends Antora and Asciidoctor.js to the recorder, however they are started. NODE_OPTIONS loads it.
const path = require('path')
const program = path.basename(process.argv[1] || '')
if (['antora', 'asciidoctor', 'asciidoctor-pdf'].includes(program)) {
  const [python, ...options] = require('./command.json')
  const args = [...options, program, ...process.argv.slice(2)]
  process.exit(require('child_process').spawnSync(python, args, { stdio: 'inherit' }).status ?? 1)
}
