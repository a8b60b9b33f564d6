//! `together`: whether two features can be used at once.

use super::Reader;
use crate::{
    Fact, Key, Kind, Pair, Scope,
    document::{Node, Problem},
};

impl Reader<'_> {
    pub(super) fn pairs(&mut self, node: &Node) {
        for entry in self.section(node, "together") {
            let field = format!("together.{}", entry.key);
            match two_features(&entry.key) {
                Ok(keys) => self.add_to_pair(keys, &entry.value, &field),
                Err(message) => self.report(Problem::new(message).at(entry.line), &field),
            }
        }
    }

    fn add_to_pair(&mut self, keys: [Key; 2], node: &Node, field: &str) {
        let pairs = &mut self.offering.pairs;
        let index = pairs.iter().position(|pair| pair.keys == keys).unwrap_or_else(|| {
            pairs.push(Pair { keys, works: Fact::default() });
            pairs.len() - 1
        });
        let earlier = pairs[index].works.claims().len();
        for claim in self.claims(node, field, Kind::Support, &Scope::default(), earlier) {
            self.offering.pairs[index].works.add(claim);
        }
    }
}

/// Sorted, so that an overlay may name them in either order.
fn two_features(text: &str) -> Result<[Key; 2], String> {
    let mut keys =
        text.split('+').map(|name| Key::parse_feature(name.trim())).collect::<Result<Vec<_>, _>>()?;
    keys.sort();
    keys.dedup();
    keys.try_into().map_err(|_| "name two different facts, as in `fork + volumes`".to_owned())
}
