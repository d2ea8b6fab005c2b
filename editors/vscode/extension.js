// Starts `docweir lsp`. VS Code loads this only in a folder that the writer trusts.
const fs = require("fs");
const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// By name, since VS Code knows neither AsciiDoc nor rST without other extensions.
const FILES = ["**/*.{adoc,asciidoc,asc,rst,md}", "**/docweir.toml", "**/antora.yml"];
const IN_VENV = process.platform === "win32" ? ".venv/Scripts/docweir.exe" : ".venv/bin/docweir";

let client;

function program(settings, folder) {
  const own = folder && path.join(folder, IN_VENV);
  return settings.get("path") || (own && fs.existsSync(own) ? own : "docweir");
}

async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("docweir");
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = program(settings, cwd);
  const server = { command, args: ["lsp", ...settings.get("arguments")], options: { cwd } };
  const documentSelector = FILES.map((pattern) => ({ scheme: "file", pattern }));
  client = new LanguageClient("docweir", server, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `'${command}' did not start. Install docweir, or set docweir.path to where it is.`,
    );
  }
}

// Most folders with a pyproject.toml have nothing to do with docweir.
async function usesDocweir() {
  const own = await vscode.workspace.findFiles("**/{docweir.toml,antora.yml}", undefined, 1);
  const shared = await vscode.workspace.findFiles("pyproject.toml");
  const hasTable = (file) => fs.readFileSync(file.fsPath, "utf8").includes("tool.docweir");
  return own.length > 0 || shared.some(hasTable);
}

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("docweir.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("docweir")) restart();
    }),
  );
  if (await usesDocweir()) await restart();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
