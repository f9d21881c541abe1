//! A language server for scene files.
//!
//! Errors and warnings come from the real loader ([`checker`]). All else works on text that does not load: [`tree`]
//! parses whatever is there, [`typed`] matches it against the schema, and [`manual`] says what each field means.

mod checker;
mod completion;
mod diagnostics;
mod documents;
mod manual;
mod names;
mod navigation;
mod text;
mod tree;
mod typed;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::DocumentSymbolResponse;
use lsp_types::notification::{self as notified, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use serde_json::json;

use self::checker::{Checker, Job};
use self::completion::Completer;
use self::documents::{Document, Documents};
use self::names::File;
use self::text::{Text, path_of};
use crate::assets::{Assets, Caches, Files};
use crate::error::Result;
use crate::format::DEEP_STACK_BYTES;
use crate::scene::Scene;

/// Runs a language server for scene files on standard input and output, until the editor ends it. This is `limn2d lsp`.
///
/// `compile_shaders` is called on a thread of its own for each open scene that has materials, and again when their
/// shaders change. It needs the `lsp` feature.
pub fn serve_language(mut compile_shaders: impl FnMut(&Scene) -> Result<()> + Send) -> io::Result<()> {
    let (connection, streams) = Connection::stdio();
    connection.initialize(capabilities()).map_err(io::Error::other)?;
    let (jobs, waiting) = mpsc::channel();
    let sender = connection.sender.clone();
    let publish = move |params| {
        sender.send(Notification::new(notified::PublishDiagnostics::METHOD.to_owned(), params).into()).ok();
    };
    std::thread::scope(|scope| {
        let thread = || std::thread::Builder::new().stack_size(DEEP_STACK_BYTES);
        thread().spawn_scoped(scope, move || Checker::new(&mut compile_shaders).run(&waiting, publish))?;
        let serve =
            move || Server { documents: Documents::default(), caches: Caches::default(), jobs }.run(&connection);
        thread().spawn_scoped(scope, serve)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    streams.join()
}

fn capabilities() -> serde_json::Value {
    json!({
        "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", "/", "("]},
        "hoverProvider": true,
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "colorProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    })
}

struct Server {
    documents: Documents,
    /// The atlases and maps that completion has looked into.
    caches: Caches,
    jobs: Sender<Job>,
}

impl Server {
    fn run(mut self, connection: &Connection) -> io::Result<()> {
        for message in &connection.receiver {
            match message {
                Message::Request(request) if connection.handle_shutdown(&request).map_err(io::Error::other)? => break,
                Message::Request(request) => {
                    connection.sender.send(self.answer(request).into()).map_err(io::Error::other)?;
                }
                Message::Notification(notification) => drop(self.handle_notification(notification)),
                Message::Response(_) => {}
            }
        }
        Ok(())
    }

    fn answer(&mut self, request: Request) -> Response {
        let documents = &self.documents;
        match request.method.as_str() {
            asked::Completion::METHOD => respond::<asked::Completion>(request, |params| {
                let mut files = Files::default();
                let mut assets = Assets::resume(&mut files, std::mem::take(&mut self.caches));
                let list = documents.at_cursor(&params.text_document_position, |file, offset| {
                    Completer { file, documents, assets: &mut assets, offset }.complete()
                });
                self.caches = assets.caches;
                list.map(Into::into)
            }),
            asked::HoverRequest::METHOD => respond::<asked::HoverRequest>(request, |params| {
                documents.at_cursor(&params.text_document_position_params, navigation::hover)
            }),
            asked::GotoDefinition::METHOD => respond::<asked::GotoDefinition>(request, |params| {
                let find = |file: &File, offset| navigation::definition(file, documents, offset);
                documents.at_cursor(&params.text_document_position_params, find).map(Into::into)
            }),
            asked::DocumentSymbolRequest::METHOD => respond::<asked::DocumentSymbolRequest>(request, |params| {
                let outline = documents.parsed(&params.text_document.uri, |file| navigation::outline(file, file.root));
                outline.map(DocumentSymbolResponse::Nested)
            }),
            asked::DocumentColor::METHOD => respond::<asked::DocumentColor>(request, |params| {
                documents.parsed(&params.text_document.uri, navigation::colors).unwrap_or_default()
            }),
            asked::ColorPresentationRequest::METHOD => respond::<asked::ColorPresentationRequest>(request, |params| {
                vec![navigation::color_presentation(params.color)]
            }),
            asked::CodeActionRequest::METHOD => respond::<asked::CodeActionRequest>(request, |params| {
                let document = documents.open.get(&path_of(&params.text_document.uri))?;
                let fixes =
                    params.context.diagnostics.iter().filter_map(|found| diagnostics::quick_fix(document, found));
                Some(fixes.map(Into::into).collect())
            }),
            other => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("{other} is not served")),
        }
    }

    /// `None` if the notification is malformed, or changes nothing.
    fn handle_notification(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let open = &mut self.documents.open;
        let changed = match method.as_str() {
            notified::DidOpenTextDocument::METHOD => {
                let item = parameters::<notified::DidOpenTextDocument>(params)?.text_document;
                let path = path_of(&item.uri);
                open.insert(
                    path.clone(),
                    Document { uri: item.uri, version: item.version, text: Text::new(item.text).into() },
                );
                Some(path)
            }
            notified::DidChangeTextDocument::METHOD => {
                let params = parameters::<notified::DidChangeTextDocument>(params)?;
                let path = path_of(&params.text_document.uri);
                let document = open.get_mut(&path)?;
                document.version = params.text_document.version;
                params.content_changes.into_iter().for_each(|change| Arc::make_mut(&mut document.text).apply(change));
                Some(path)
            }
            notified::DidCloseTextDocument::METHOD => {
                let path = path_of(&parameters::<notified::DidCloseTextDocument>(params)?.text_document.uri);
                open.remove(&path)?;
                Some(path)
            }
            notified::DidSaveTextDocument::METHOD | notified::DidChangeWatchedFiles::METHOD => None,
            _ => return None,
        };
        self.jobs.send(Job { documents: self.documents.clone(), changed }).ok()
    }
}

fn parameters<N: notified::Notification>(params: serde_json::Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn respond<R: asked::Request>(request: Request, answer: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, answer(params)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
