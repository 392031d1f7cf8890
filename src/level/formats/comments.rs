//! Removes the comments of level files, and keeps every line at its number.

use std::ops::Range;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::events::Event;
use toml_parser::lexer::TokenKind;

use super::{Format, sokoban};
use crate::problem::Source;

/// The text of a level file without its comments. It reads as the same levels.
pub fn without_comments(source: &Arc<Source>) -> String {
    match Format::of(source) {
        Format::Toml => without_toml_comments(&source.text),
        Format::Slc => without_spans(&source.text, xml_comments(&source.text)),
        Format::Sokoban => sokoban::comments::without_comments(source),
        Format::Gravedad => {
            let lines =
                source.text.split('\n').map(|line| line.split_once('$').map_or(line, |(code, _)| code));
            lines.collect::<Vec<_>>().join("\n")
        }
    }
}

pub fn without_toml_comments(text: &str) -> String {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    without_spans(text, comments.map(|token| token.span().start()..token.span().end()))
}

/// What is between each `<!--` and its `-->`.
fn xml_comments(text: &str) -> Vec<Range<usize>> {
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

/// Removes some spans of a text, which are in order, except for their line breaks.
pub fn without_spans(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for span in spans {
        kept += &text[end..span.start];
        end = span.end;
        kept.extend(text[span].matches(['\r', '\n']));
    }
    kept + &text[end..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_the_rest_stays_on_its_line() {
        for (name, text, expected) in [
            (
                "a.toml",
                "# secret\r\ntitle = 'a # b' # secret\nmap = \"\"\"\n#@$.#\n\"\"\" # it's secret\n#",
                "\r\ntitle = 'a # b' \nmap = \"\"\"\n#@$.#\n\"\"\" \n",
            ),
            (
                "a.slc",
                "<a> <!-- secret\n<L> --><![CDATA[<!-- b -->]]>&<!--secret--></a>",
                "<a> <!--\n--><![CDATA[<!-- b -->]]>&<!----></a>",
            ),
            ("a.txt", "$ secret\ndim 2,2 $ secret\nficha 1,1\n", "\ndim 2,2 \nficha 1,1\n"),
            (
                "a.sok",
                ":: secret\n; secret\nAuthor: Me\n\n; First\n#@$.#\n  :: secret\n#####\n; A note\nSolution\nR\n// secret\n",
                "::\n; (removed)\nAuthor: Me\n\n; First\n#@$.#\n  ::\n#####\n; A note\nSolution\nR\n; (removed)\n",
            ),
            (
                "a.sok",
                "Comment:\nsecret\nComment-End:\n\n#@$.#\nComment:\n; A note\nComment-End:",
                "Comment:\n; (removed)\nComment-End:\n\n#@$.#\nComment:\n; A note\nComment-End:",
            ),
        ] {
            assert_eq!(without_comments(&Source::new(name, text)), expected);
        }
    }
}
