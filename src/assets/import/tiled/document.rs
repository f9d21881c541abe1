//! One of Tiled's files, in either of its formats, as a tree of nodes that are named as in TMX.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use roxmltree::ParsingOptions;

use super::json;
use crate::assets::Files;
use crate::assets::import::expect_tiled;
use crate::error::{Error, Result};
use crate::limits;

/// A file that is read but not yet parsed.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// Reads a map, a tileset or a template.
    pub fn read(files: &mut Files, path: &Path) -> Result<Self> {
        expect_tiled(&files.read(path)?, path)?;
        Self::read_unchecked(files, path)
    }

    pub fn read_unchecked(files: &mut Files, path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: files.read_text(path)? })
    }

    pub fn parse(&self) -> Result<Document<'_>> {
        let tree = match self.text.trim_start().starts_with('<') {
            true => Tree::Xml(self.parse_xml()?),
            false => Tree::Json(json::parse(&self.text, &self.path)?),
        };
        Ok(Document { source: self, tree })
    }

    fn parse_xml(&self) -> Result<roxmltree::Document<'_>> {
        // Old maps name a DTD, which is harmless. Entities could expand without bound, and Tiled writes none.
        if let Some(at) = self.text.find("<!ENTITY") {
            return Err(self.error_at(at, "XML entities are not read"));
        }
        let options = ParsingOptions { allow_dtd: true, nodes_limit: limits::XML_NODES, ..ParsingOptions::default() };
        roxmltree::Document::parse_with_options(&self.text, options).map_err(|error| self.xml_error(&error))
    }

    fn xml_error(&self, error: &roxmltree::Error) -> Error {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        match error {
            NodesLimitReached => {
                Error::file(&self.path, format!("this is over the limit of {} XML nodes", limits::XML_NODES))
            }
            UnclosedRootNode | UnexpectedEndOfStream => self.error_at(self.text.len(), "the file is cut short"),
            _ => {
                let (at, cause) = (error.pos(), error.to_string());
                let message = format!("the XML is damaged: {}", cause.replace(&format!(" at {at}"), ""));
                Error::at(&self.path, &self.text, at.row as usize, at.col as usize, &message)
            }
        }
    }

    pub fn error_at(&self, offset: usize, message: &str) -> Error {
        Error::at_offset(&self.path, &self.text, offset, message)
    }
}

pub struct Document<'a> {
    pub source: &'a Source,
    tree: Tree<'a>,
}

enum Tree<'a> {
    Xml(roxmltree::Document<'a>),
    Json(json::Node<'a>),
}

impl Document<'_> {
    pub fn root_node(&self) -> Node<'_> {
        match &self.tree {
            Tree::Xml(document) => Node::Xml(document.root_element()),
            Tree::Json(root) => Node::Json(root),
        }
    }
}

/// An XML element, or the JSON that stands for one.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a json::Node<'a>),
}

impl<'a> Node<'a> {
    pub fn tag(self) -> &'a str {
        match self {
            Self::Xml(node) => node.tag_name().name(),
            Self::Json(node) => node.tag,
        }
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        match self {
            Self::Xml(node) => node.attribute(name),
            Self::Json(node) => node.attribute(name).map(|attribute| &*attribute.value),
        }
    }

    /// In bytes from the start of the file.
    pub fn attribute_offset(self, name: &str) -> Option<usize> {
        match self {
            Self::Xml(node) => node.attribute_node(name).map(|attribute| attribute.range().start),
            Self::Json(node) => node.attribute(name).map(|attribute| attribute.offset),
        }
    }

    /// The bytes that it takes in the file.
    pub fn range(self) -> Range<usize> {
        match self {
            Self::Xml(node) => node.range(),
            Self::Json(node) => node.range.clone(),
        }
    }

    /// The text directly inside it, which a comment may split.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.children().filter(|node| node.is_text()).filter_map(|node| node.text()).collect(),
            Self::Json(node) => Cow::Borrowed(&node.text),
        }
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let (xml, json) = match self {
            Self::Xml(node) => (Some(node.children()), &[][..]),
            Self::Json(node) => (None, &node.children[..]),
        };
        xml.into_iter().flatten().filter(|node| node.is_element()).map(Self::Xml).chain(json.iter().map(Self::Json))
    }

    /// It and all below it, in file order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children().rev())))
    }
}
