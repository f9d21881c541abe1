// Starts `limn2d lsp` for RON files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("limn2d").get("path", "limn2d");
  const art = workspace.createFileSystemWatcher("**/*.{ron,png,jpg,jpeg,ase,aseprite,json,tm?,ts?,ldtk,ldtkl,frag}");
  const options = { documentSelector: [{ language: "ron" }], synchronize: { fileEvents: art } };
  const client = new LanguageClient("limn2d", { command, args: ["lsp"] }, options);
  context.subscriptions.push(art, client);
  await client.start();
};
