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
    let recheck = world
        .edited("alder", "samples: 100, succeeded: 100", "p99: 950ms, samples: 500, succeeded: 500")
        .recheck(&record);
    let proved: Vec<_> = texts(&recheck).into_iter().filter(|text| text.starts_with("Now proved")).collect();
    assert!(matches!(*proved, [only] if only.contains("a p99")), "{recheck:#?}");
    assert_eq!((recheck.status, recheck.changes.len()), (Status::Holds, 1), "{recheck:#?}");
}

#[test]
fn another_percentile_or_order_of_a_list_is_no_news() {
    let world = World::made_up();
    let record = world.save("require: {start: {p50: 1s, p99: 2s}, sdk: [go]}\ninclude: [birch]", "birch");
    let recheck = world
        .edited("birch", "p99: 300ms", "p99: 400ms")
        .edited("birch", "python, go", "go, python")
        .recheck(&record);
    assert!(matches!(*texts(&recheck), [only] if only.starts_with("New evidence on a p99")), "{recheck:#?}");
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

const INCIDENT: &str =
    "events:\n  - {date: 2026-12-20, kind: incident, source: docs, text: Keys leaked}\nsources:";

#[test]
fn a_new_concern_is_reported_and_overturns_a_choice_only_if_it_led() {
    let world = World::made_up();
    let later = world.edited("cedar", "sources:", INCIDENT);
    let recheck = later.recheck(&world.save("include: [birch, cedar]", "cedar"));
    assert_eq!(recheck.status, Status::Overtaken);
    assert!(
        matches!(*texts(&recheck), [rival, concern] if rival.starts_with("Birch now ranks ahead") && concern.contains("Keys leaked")),
        "{recheck:#?}"
    );

    let recheck = later.recheck(&world.save("include: [cedar]", "cedar"));
    assert!(recheck.holds && recheck.summary.contains("a serious concern"), "{recheck:#?}");
    assert_eq!(
        texts(&later.recheck(&world.save("include: [cedar]\nrisk: {accept: [incident]}", "cedar"))),
        [""; 0]
    );

    let recheck = world.recheck(&later.save("include: [cedar]", "cedar"));
    assert!(
        matches!(*texts(&recheck), [only] if only.starts_with("A concern no longer counts")),
        "{recheck:#?}"
    );
}

#[test]
fn a_second_incident_is_news_and_the_first_is_not() {
    let world = World::made_up();
    let second = "text: An outage}\n  - {date: 2026-12-20, kind: incident, source: docs, text: Keys leaked}";
    let recheck =
        world.edited("alder", "text: An outage}", second).recheck(&world.save("include: [alder]", "alder"));
    assert!(matches!(*texts(&recheck), [only] if only.contains("Keys leaked")), "{recheck:#?}");
}

#[test]
fn an_incumbent_is_the_default_choice_and_leads_while_the_advice_is_to_stay() {
    let rival_at = |price| World::made_up().edited("cedar", "$0.50", price);
    let query = "include: [cedar, dogwood]\nincumbent: dogwood";
    for saved_at in ["$2.90", "$3.50"] {
        let record = rival_at(saved_at).try_save(query, None).unwrap();
        assert_eq!(record.chosen, "dogwood");
        assert_eq!(texts(&rival_at(saved_at).recheck(&record)), [""; 0]);
        assert_eq!(rival_at("$2.80").recheck(&record).status, Status::Holds);
        let recheck = rival_at("$2.00").recheck(&record);
        assert!(
            recheck.status == Status::Overtaken && texts(&recheck)[0].contains("worth moving to"),
            "{recheck:#?}"
        );
    }
    let against_advice = rival_at("$2.00").save(query, "dogwood");
    assert_eq!(rival_at("$1.00").recheck(&against_advice).status, Status::Holds);
}

#[test]
fn the_question_outlives_the_incumbent_and_its_plan() {
    let world = World::made_up();
    let record = world.save("incumbent: alder\nincumbent_plan: free", "cedar");
    for later in [world.without("alder"), world.edited("alder", "free:", "hobby:")] {
        assert_eq!(later.recheck(&record).status, Status::Holds);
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
