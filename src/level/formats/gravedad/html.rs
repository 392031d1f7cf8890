//! Turns the HTML that Gravedad's texts may hold into plain text.

/// The elements that count as markup. Anything else in angle brackets, such as an address or `<Left>`, is text.
const ELEMENTS: &str = "a abbr b big blockquote body br button center cite code dd del div dl dt em font h1 h2 h3 h4 \
                        h5 h6 head hr html i iframe img ins kbd li mark ol p pre q s script small span strike strong \
                        style sub sup table tbody td th thead tr tt u ul";

/// Converts text that may hold HTML to plain text.
pub fn readable(html: &str) -> String {
    if !html.contains(['<', '&']) {
        return html.into();
    }
    let mut parts = html.split('<');
    let mut marked = parts.next().unwrap_or_default().to_owned();
    marked.extend(parts.flat_map(|part| [if is_tag(part) { "<" } else { "&lt;" }, part]));
    nanohtml2text::html2text(&marked).trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// Converts a title or a name that may hold HTML to one line of plain text.
pub fn one_line(html: &str) -> String {
    readable(html).lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether the text from one `<` to the next begins with a tag or a comment.
fn is_tag(part: &str) -> bool {
    let name = part.trim_start_matches('/').split([' ', '\t', '/', '>']).next().unwrap_or_default();
    part.starts_with("!--")
        || part.contains('>') && ELEMENTS.split(' ').any(|known| name.eq_ignore_ascii_case(known))
}
