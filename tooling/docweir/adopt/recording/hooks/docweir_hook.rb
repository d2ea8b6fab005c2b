# Sends Asciidoctor to the recorder, however it is started. RUBYOPT loads it.
program = File.basename $PROGRAM_NAME
words = program.match?(/\Abundler?\z/) && ARGV[0] == 'exec' ? ARGV.drop(1) : [program, *ARGV]
if File.basename(words[0].to_s).match?(/\Aasciidoctor(-pdf|-epub3)?\z/)
  require 'json'
  command = JSON.parse File.read File.join __dir__, 'command.json'
  exec(*command, File.basename(words[0]), *words.drop(1))
end
