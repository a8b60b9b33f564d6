//! Offerings under the names that people call them: `vercel`, `Fly.io`, `Modal Sandboxes`.

use crate::{Catalog, Class, Offering, list, same_spelling};

impl Catalog {
    /// The offering with this id, or else each that goes by this name. A vendor's name covers all that it sells.
    pub fn offerings_called(&self, name: &str) -> Result<Vec<&Offering>, String> {
        self.offering(name).map(|offering| vec![offering]).or_else(|unknown| {
            let called: Vec<&Offering> = self.offerings.iter().filter(|one| one.is_called(name)).collect();
            if called.is_empty() { Err(unknown) } else { Ok(called) }
        })
    }

    /// For where only one will do.
    pub fn offering_called(&self, name: &str) -> Result<&Offering, String> {
        match self.offerings_called(name)?.as_slice() {
            [only] => Ok(only),
            several => {
                let ids: Vec<String> = several.iter().map(|offering| format!("`{}`", offering.id)).collect();
                Err(format!("`{name}` could be {}; name one", list(&ids, "or")))
            }
        }
    }
}

impl Offering {
    fn is_called(&self, name: &str) -> bool {
        let starts_of_id = self.id.match_indices('-').map(|(end, _)| &self.id[..end]);
        // Someone who names a company means what it sells, and not software that it gives away.
        let vendor = (self.class != Class::SelfRun).then_some(&*self.vendor);
        starts_of_id.chain(vendor).chain([&*self.name]).any(|own| same_spelling(own, name))
    }
}
