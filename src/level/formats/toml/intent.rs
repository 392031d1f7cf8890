//! Reads the claims of a level's `intent`.

use super::node::Node;
use crate::level::{Claim, Counted};
use crate::problem::{Problem, Source, did_you_mean};

const KEYS: [&str; 5] = ["thing", "onto", "off", "event", "at_least"];
const EXAMPLE: &str = "write `{ thing = \"box\", onto = \"ice\" }` or `{ event = \"rang\" }`";

/// Reads a claim or a list of them from a text that has only the value of `intent`.
pub fn parse_claims(text: &str) -> Result<Vec<Claim>, Problem> {
    let source = Source::new("--intent", format!("intent = {text}"));
    let document = super::parse(&source).map_err(|problem| problem.advise(EXAMPLE))?;
    Node::top(&source, document.as_item()).entries()?.flat_map(Node::each).map(read_claim).collect()
}

pub fn read_claim(claim: Node) -> Result<Claim, Problem> {
    for key in claim.entries().map_err(|problem| problem.advise(EXAMPLE))? {
        if !KEYS.contains(&key.name) {
            let problem = key.problem(format!("unknown key `{}` in a claim", key.name));
            return Err(problem.advise(did_you_mean(key.name, KEYS)));
        }
    }
    let mut filters = <[Vec<String>; 3]>::default();
    for (names, key) in filters.iter_mut().zip(Counted::FILTERS) {
        if let Some(list) = claim.get(key) {
            *names = list
                .each()
                .into_iter()
                .map(|name| name.text().map(str::to_owned))
                .collect::<Result<_, _>>()?;
            if names.is_empty() {
                return Err(list.expected("a name, or a list of at least one"));
            }
        }
    }
    let counted = match (claim.get("event"), filters.iter().any(|names| !names.is_empty())) {
        (Some(event), false) => Counted::Event(event.text()?.to_owned()),
        (None, true) => Counted::Moves(filters),
        _ => {
            return Err(claim
                .problem("a claim is either about moves or about an event".into())
                .advise(EXAMPLE));
        }
    };
    let at_least = match claim.get("at_least") {
        Some(count) => {
            let allowed = count.whole().ok().filter(|count| (1..=Claim::MAX_COUNT).contains(count));
            allowed
                .ok_or_else(|| count.expected(&format!("a whole number from 1 to {}", Claim::MAX_COUNT)))?
        }
        None => 1,
    };
    Ok(Claim { counted, at_least, line: claim.line })
}
