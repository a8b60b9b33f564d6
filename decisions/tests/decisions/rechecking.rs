use sanderling_decisions::{Recheck, Record, Status};
use serde_json::json;

use crate::{World, resealed, reword};

fn texts(recheck: &Recheck) -> Vec<&str> {
    recheck.changes.iter().map(|change| &*change.text).collect()
}

#[test]
fn each_percentile_is_compared_with_its_own_earlier_check() {
    let world = World::made_up();
    let record = world.save("require: {start: {p50: 1s, p99: 2s}}\ninclude: [alder]", "alder");
    assert_eq!(record.overview().unwrap().unproven, ["start"]);
    let recheck = world.edited("alder", "p95: 900ms", "p95: 900ms, p99: 950ms").recheck(&record);
    let proved: Vec<_> = texts(&recheck).into_iter().filter(|text| text.starts_with("Now proved")).collect();
    assert!(matches!(*proved, [only] if only.contains("at p99")), "{recheck:#?}");
    assert_eq!(recheck.status, Status::Holds);
}

#[test]
fn another_percentile_or_order_of_a_list_is_no_news() {
    let world = World::made_up();
    let record = world.save("require: {start: {p50: 1s, p99: 2s}, sdk: [go]}\ninclude: [birch]", "birch");
    let recheck = world
        .edited("birch", "p99: 300ms", "p99: 400ms")
        .edited("birch", "python, go", "go, python")
        .recheck(&record);
    assert!(
        matches!(*texts(&recheck), [only] if only.starts_with("New evidence: start within 2 s at p99")),
        "{recheck:#?}"
    );
}

#[test]
fn other_words_are_no_change() {
    let world = World::made_up();
    let query = "require: {start: {p50: 1s, p95: 2s}, sdk: [python, go], retention: 3d, budget: 5000}";
    let mut record = json!(world.save(query, "alder"));
    reword(&mut record);
    let record = Record::read(&resealed(record)).unwrap();
    let recheck = world.edited("alder", "counted from the pause", "from the last pause").recheck(&record);
    assert!(recheck.changes.is_empty(), "{recheck:#?}");
}

#[test]
fn another_value_or_time_is_new_evidence() {
    let world = World::made_up();
    let record = world.save("require: {start: 1s, retention: 3d}\ninclude: [alder]", "alder");
    for (from, to, says) in [("10d", "20d", "20 days"), ("p50: 400ms", "p50: 450ms", "450 ms")] {
        let recheck = world.edited("alder", from, to).recheck(&record);
        let is_reported =
            matches!(&*recheck.changes, [only] if only.kind == "evidence" && only.text.contains(says));
        assert!(is_reported && recheck.holds, "{recheck:#?}");
    }
}

#[test]
fn an_offering_that_leaves_the_catalog_lets_no_other_into_the_question() {
    let world = World::made_up();
    let record = world.save("include: [alder, birch]", "alder");
    assert_eq!(texts(&world.without("birch").recheck(&record)), [""; 0]);

    let recheck = world.without("alder").without("birch").recheck(&record);
    assert_eq!(
        (recheck.status, texts(&recheck)),
        (Status::Broken, vec!["Alder is no longer in the catalog."])
    );
}
