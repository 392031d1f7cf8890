//! The text of a generated file, with the line of the author's source that each of its lines came from.

use std::sync::Arc;

use crate::problem::Source;

pub struct Generated {
    /// What begins a comment in the file's language.
    comment_sign: &'static str,
    text: String,
    source_lines: Vec<usize>,
}

impl Generated {
    pub fn lua() -> Self {
        Self { comment_sign: "--", text: String::new(), source_lines: Vec::new() }
    }

    pub fn toml() -> Self {
        Self { comment_sign: "#", ..Self::lua() }
    }

    /// Adds one or more lines of code that stand for a line of the source.
    pub fn push(&mut self, source_line: usize, code: impl AsRef<str>) {
        for line in code.as_ref().split('\n') {
            self.text.extend([line, "\n"]);
            self.source_lines.push(source_line);
        }
    }

    /// Adds a line of comment for each text.
    pub fn comments(&mut self, texts: &[impl AsRef<str>]) {
        for text in texts {
            // A control character could end the comment.
            let text = text.as_ref().replace(char::is_control, " ");
            self.push(1, format!("{} {text}", self.comment_sign).trim_end());
        }
    }

    /// Adds an empty line, unless the text is empty or ends with one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.push(1, "");
        }
    }

    pub fn into_text(self) -> String {
        format!("{}\n", self.text.trim_end())
    }

    /// The text as a file beside the author's source, whose problems are reported at the lines of that source.
    pub fn into_source(mut self, name: &str, original: &Arc<Source>) -> Arc<Source> {
        let lines = std::mem::take(&mut self.source_lines);
        Source::generated(original.path.with_file_name(name), self.into_text(), original, lines)
    }
}
