//! Sokoban collections in XML.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::comments::without_spans;
use super::{Format, sokoban};
use crate::level::board::Collector;
use crate::level::{MAX_SIDE, Pack};
use crate::problem::{Problem, Source};

pub static FORMAT: Format = Format {
    extensions: &["slc"],
    recognises: |source| source.text.trim_start().starts_with('<') && source.text.contains("<SokobanLevels"),
    declared_encoding,
    read,
    without_comments: |source| without_spans(&source.text, comments(&source.text)),
    writer: None,
    editor: None,
};

/// The byte ranges between each `<!--` and its `-->`.
fn comments(text: &str) -> Vec<Range<usize>> {
    let (mut reader, mut spans) = (Reader::from_str(text), Vec::new());
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Comment(_)) => {
                spans.push(start + "<!--".len()..reader.buffer_position() as usize - "-->".len())
            }
            Ok(Event::Eof) | Err(_) => return spans,
            Ok(_) => {}
        }
    }
}

/// The encoding that the XML declaration names.
fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    match Reader::from_str(text.trim_start()).read_event() {
        // True UTF-16 is told by its byte order mark, so a bare claim to it means UTF-8.
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => None,
    }
}

fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut xml = Xml { source, reader };
    let mut collector = Collector::default();
    let mut depth = 0_usize;
    loop {
        match xml.next(depth > 0)? {
            Event::Start(tag) => match tag.local_name().into_inner() {
                "Title" => {
                    collector.pack.title = xml.text()?.split_whitespace().collect::<Vec<_>>().join(" ")
                }
                "Description" => collector.pack.notes = xml.text()?.trim().into(),
                "Level" => xml.level(&tag, &mut collector)?,
                name => {
                    if name == "LevelCollection" {
                        collector.pack.author = xml.attribute(&tag, "Copyright")?;
                    }
                    depth += 1;
                }
            },
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => {
                let mut pack = collector.pack;
                let game_type = pack.notes.lines().find_map(sokoban::GameType::of_line).unwrap_or_default();
                for level in &mut pack.levels {
                    game_type.check(level);
                }
                return Ok(pack);
            }
            _ => {}
        }
    }
}

struct Xml<'a> {
    source: &'a Arc<Source>,
    reader: Reader<&'a [u8]>,
}

impl<'a> Xml<'a> {
    /// Reads the rest of a `Level` element.
    fn level(&mut self, tag: &BytesStart, collector: &mut Collector) -> Result<(), Problem> {
        let (line, title, author) =
            (self.line(), self.attribute(tag, "Id")?, self.attribute(tag, "Copyright")?);
        let mut rows = Vec::new();
        loop {
            match self.next(true)? {
                Event::Start(child) => {
                    let (line, text) = (self.line(), self.text()?);
                    if child.local_name().into_inner() == "L" && rows.len() <= MAX_SIDE {
                        let row = text.trim_matches(['\r', '\n']).chars().map(sokoban::usual_glyph);
                        rows.push((row.collect::<String>(), line));
                    }
                }
                Event::End(_) => break,
                _ => {}
            }
        }
        let mut level = sokoban::level_at(self.source, rows.first().map_or(line, |&(_, line)| line));
        (level.description.title, level.description.author) = (title, author);
        collector.lay(&mut level, rows.iter().map(|(row, line)| (row.as_str(), *line)))?;
        sokoban::apply_dialect(&mut level);
        collector.add(level)
    }

    /// Reads the rest of an element, and gives the text in it.
    fn text(&mut self) -> Result<String, Problem> {
        let mut text = String::new();
        let mut depth = 1;
        while depth > 0 {
            match self.next(true)? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Text(part) => text += &part.xml10_content(),
                Event::CData(part) => text += &part.xml10_content(),
                Event::GeneralRef(name) => {
                    match (name.resolve_char_ref(), resolve_predefined_entity(&name)) {
                        (Ok(Some(character)), _) => text.push(character),
                        (_, Some(entity)) => text += entity,
                        _ => text += &format!("&{};", &*name),
                    }
                }
                _ => {}
            }
        }
        Ok(text)
    }

    /// An attribute's value, as written if its entities are unknown. Empty if there is none.
    fn attribute(&self, tag: &BytesStart, name: &str) -> Result<String, Problem> {
        let found = tag.try_get_attribute(name).map_err(|error| self.broken(self.line(), error))?;
        Ok(found.map_or_else(String::new, |found| {
            found.normalized_value(XmlVersion::Implicit1_0).unwrap_or(found.value).trim().into()
        }))
    }

    fn next(&mut self, in_element: bool) -> Result<Event<'a>, Problem> {
        match self.reader.read_event() {
            Ok(Event::Eof) if in_element => {
                let line = self.source.line_of(self.source.text.trim_end().len());
                Err(self.broken(line, "it ends before its elements are closed"))
            }
            Ok(event) => Ok(event),
            Err(error) => Err(self.broken(self.source.line_of(self.reader.error_position() as usize), error)),
        }
    }

    fn line(&self) -> usize {
        self.source.line_of(self.reader.buffer_position() as usize)
    }

    fn broken(&self, line: usize, cause: impl Display) -> Problem {
        self.source.problem(line, format!("this is not valid XML: {cause}"))
    }
}
