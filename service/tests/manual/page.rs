//! Finds the pages of the manual, and what is on each.

use std::{fs, path::PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::repository;

#[derive(Default)]
pub struct Page {
    /// From the repository's root.
    pub name: String,
    pub blocks: Vec<Block>,
    /// What is in backticks.
    pub spans: Vec<String>,
    pub links: Vec<String>,
    pub headings: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
}

/// `docs/*.md`, and the README of the root and of each folder in it.
pub fn pages() -> Vec<Page> {
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = inside(repository().into()).chain([repository().into()]);
    let mut paths: Vec<PathBuf> = folders.map(|folder| folder.join("README.md")).collect();
    paths.extend(inside(repository().join("docs")));
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    paths.dedup();
    let read = |path: &PathBuf| {
        let name = path.strip_prefix(repository()).unwrap().display().to_string();
        Page::parse(name, &fs::read_to_string(path).unwrap())
    };
    paths.iter().map(read).collect()
}

impl Page {
    pub fn parse(name: String, markdown: &str) -> Self {
        let mut page = Self { name, ..Self::default() };
        // The text since the last heading or block began.
        let (mut text, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::CodeBlock(CodeBlockKind::Indented)) => text.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(stated))) => {
                    text.clear();
                    language = stated.to_string();
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Text(more) => text += &more,
                Event::Code(span) => {
                    text += &span;
                    page.spans.push(span.to_string());
                }
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { language: std::mem::take(&mut language), text: text.clone() });
                }
                _ => {}
            }
        }
        page
    }

    pub fn commands(&self) -> impl Iterator<Item = String> {
        self.blocks.iter().flat_map(Block::commands)
    }
}

impl Block {
    /// Those of a shell block, each on one line with its comment.
    pub fn commands(&self) -> Vec<String> {
        let joined = self.text.replace("\\\n", " ");
        let lines = joined.lines().map(str::trim).filter(|line| !line.is_empty());
        match self.language.as_str() {
            "sh" | "bash" | "shell" => {
                lines.filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
            }
            "console" => {
                let typed = lines.filter_map(|line| line.strip_prefix("$ ").or(line.strip_prefix("# ")));
                typed.map(str::to_owned).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The file that the block is meant to be, if its first line is a comment such as `# sanderling.yaml`.
    pub fn file_name(&self) -> Option<&str> {
        let name = self.text.lines().next()?.strip_prefix("# ")?;
        (name.ends_with(".yaml") && !name.contains([' ', '/'])).then_some(name)
    }
}
