//! Removes the comments of level files, and keeps every line at its number.

use std::ops::Range;
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use super::Format;
use crate::level::edit::text::spliced;
use crate::problem::Source;

/// Removes the comments from a level file's text. The result reads as the same levels.
pub fn without_comments(source: &Arc<Source>) -> String {
    (Format::of(source).without_comments)(source)
}

pub fn without_toml_comments(text: &str) -> String {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    without_spans(text, comments.map(|token| token.span().start()..token.span().end()))
}

/// Removes some spans of a text, except for their line breaks.
pub fn without_spans(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let line_breaks = |span: Range<usize>| (span.clone(), text[span].matches(['\r', '\n']).collect());
    spliced(text, spans.into_iter().map(line_breaks).collect())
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
