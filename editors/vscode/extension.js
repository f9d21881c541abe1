// Starts `limn2d lsp` for RON files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const READ_BY_SCENES =
  "ron,png,jpg,jpeg,ase,aseprite,json,tm?,ts?,tx,tj,tiled-project,ldtk,ldtkl,frag,glsl,ttf,otf,ttc,ogg,wav";

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("limn2d").get("path", "limn2d");
  const art = workspace.createFileSystemWatcher(`**/*.{${READ_BY_SCENES}}`);
  // An old version in a diff has no folder, so none of its paths would be found.
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ron" }));
  const options = { documentSelector, synchronize: { fileEvents: art } };
  const client = new LanguageClient("limn2d", { command, args: ["lsp"] }, options);
  context.subscriptions.push(art, client);
  await client.start();
};
