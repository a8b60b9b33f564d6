//! Links within the repository.

use std::fs;

use crate::{
    assert_none,
    page::{Page, pages},
    support::repository,
};

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

fn resolves(page: &str, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let here = repository().join(page);
    let path = if file.is_empty() { here } else { here.with_file_name(file) };
    if wanted.is_empty() {
        return path.exists();
    }
    let there = Page::parse(String::new(), &fs::read_to_string(path).unwrap_or_default());
    there.headings.iter().any(|heading| anchor(heading) == wanted)
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    assert!(!resolves("README.md", "docs/nothing.md") && !resolves("README.md", "docs/bills.md#nothing"));
    let mut faults = Vec::new();
    for page in pages() {
        let broken = page.links.iter().filter(|link| !link.contains("://") && !resolves(&page.name, link));
        faults.extend(broken.map(|link| format!("{}: {link} leads nowhere", page.name)));
    }
    assert_none(faults);
}
