//! The columns beyond times and sizes, and the flags that name columns.

use super::*;

/// A session of ten minutes, with some more columns.
fn one(headings: &str, cells: &str) -> String {
    format!("start,duration_s,{headings}\n1773493207,600,{cells}\n")
}

#[test]
fn a_column_can_be_named_given_a_unit_or_ignored() {
    let text = "Title\nWhen It Began,exec_time,busyMs,rss,region,cores\n1773493200,90000,4500,2048,EMEA,2\n";
    let flags = [
        "start=when it began",
        "duration=exec_time:ms",
        "cpu_seconds=busyMs",
        "peak_memory=rss:KiB",
        "region=",
        "vcpu=cores:2",
    ];
    let trace = trace_with(text, &with_columns(&flags));
    let expected = Session {
        start: at("2026-03-14T13:00:00Z"),
        millis: 90_000,
        cpu_millis: 4500.into(),
        peak_memory_bytes: (2 << 20).into(),
        micro_vcpus: 4_000_000.into(),
        place: 3,
        ..Session::default()
    };
    assert_eq!((trace.sessions, trace.notes.unused_columns), (vec![expected], vec!["region".to_owned()]));
    for (flag, words) in [
        ("start", "as in --column start=began_at"),
        ("strat=x", "did you mean `start`?"),
        ("start=nothing", "no column `nothing`; it has `start`, `end`"),
        ("memory=memory_mb:parsecs", "--column memory=memory_mb:parsecs: "),
    ] {
        refused_with(CLEAN, &with_columns(&[flag]), words);
    }
    refused_with(CLEAN, &with_columns(&["end=a", "end=b"]), "end is given twice");
}

#[test]
fn an_error_shows_the_flag_to_type() {
    refused("Run Began,run_done\n1,2\n", "--column 'start=Run Began' --column end=run_done");
    refused("start,took\n1,2\n", "--column duration=took");
    refused("a,b\n1,2\n", "--column start=NAME --column end=NAME");
    refused(
        "start,exec_time\n1773493200,600",
        "--column duration=exec_time:s or --column duration=exec_time:ms",
    );
    refused(one("peak_memory", "512"), "--column peak_memory=peak_memory:MiB");
    refused(one("egress", "512"), "--column egress=egress:GB");
    refused(one("cpu,cores_max,memory_mib", "1,2,1024"), "--column vcpu=cpu:2");
}

#[test]
fn gpus_have_many_spellings() {
    for (headings, cells, count, model) in [
        ("gpu", "H100", 1, "H100"),
        ("gpu", "8xH100", 8, "H100"),
        ("gpu", "2 × RTX 4090", 2, "RTX 4090"),
        ("gpu", "A100-80GB:4", 4, "A100-80GB"),
        ("gpu", "MI300X", 1, "MI300X"),
        ("gpu", "MI300X x2", 2, "MI300X"),
        ("gpu", "4090", 1, "4090"),
        ("gpu", "2", 2, ""),
        ("num_gpus", "2.0", 2, ""),
        ("gpu", "none", 0, ""),
        ("gpu", "", 0, ""),
        ("gpu,gpu_count", "L4,4", 4, "L4"),
        ("gpu,gpu_count", "L4,0", 0, ""),
        ("gpu,gpu_type", "4,L4", 4, "L4"),
    ] {
        let trace = trace(one(headings, cells));
        let session = trace.sessions[0];
        let read = session.gpu.map_or("", |gpu| trace.gpus[usize::from(gpu)].as_str());
        assert_eq!((session.gpu_count, read), (Some(count), model), "{cells}");
    }
    assert_eq!(read(CLEAN)[0].gpu_count, None);
    refused(one("gpu,gpu_count", "8xH100,4"), "line 2: gpu: `8xH100` is not the 4");
    refused(one("gpu", "0.5"), "not a whole number of GPUs");
}

#[test]
fn region_egress_idle_time_and_peak_memory_are_carried() {
    let headings = "memory_gb,Region,egress_mb,idle_seconds,max_rss_kb,status,template_id,template_name";
    let trace = trace(one(headings, "4,NA,1.5,240,1024,Timed out,t-1,python"));
    let session = trace.sessions[0];
    assert_eq!((session.region, trace.regions), (Some(0), vec!["NA".to_owned()]));
    assert_eq!((session.egress_bytes.get(), session.idle_millis.get()), (Some(1_500_000), Some(240_000)));
    assert_eq!((session.memory_bytes.get(), session.peak_memory_bytes.get()), (Some(4 * GIB), Some(1 << 20)));
    assert!(session.timed_out);
    assert_eq!(trace.templates.unwrap().values, ["python"]);
}

#[test]
fn regions_and_gpu_models_are_bounded() {
    for heading in ["region", "gpu"] {
        let file = |kinds: usize| {
            (0..kinds)
                .fold(format!("start,seconds,{heading}\n"), |text, n| text + &format!("1773493200,1,k{n}\n"))
        };
        assert_eq!(read(file(100)).len(), 100);
        refused(file(101), &format!("line 102: {heading}: a trace has at most 100"));
    }
}

#[test]
fn an_impossible_value_is_refused_by_line() {
    let file = include_str!("fixtures/cpu-impossible.csv");
    refused(file, "line 2: cpu_seconds: ");
    refused(file, "if these are milliseconds, pass --column cpu_seconds=cpu_seconds:ms");
    let mended = trace_with(file, &with_columns(&["cpu_seconds=cpu_seconds:ms"]));
    assert_eq!(mended.sessions[0].cpu_millis.get(), Some(30_000));
    assert_eq!(read(one("vcpu,cpu_seconds", "2,1210"))[0].cpu_millis.get(), Some(1_210_000));
    refused(one("idle_seconds", "700"), "of idle time is more than the session's 10 min");
    assert_eq!(read(one("idle_seconds", "601"))[0].idle_millis.get(), Some(600_000));
    refused(one("memory_gb,peak_memory_gb", "4,6"), "line 2: peak_memory_gb: a peak of 6 GiB is well beyond");
}

#[test]
fn a_column_that_only_looks_like_ours_refuses_nothing() {
    let trace = trace(one("id,status,idle,memory_used,egress,image", "7,weird,true,512,allow-all,\u{1b}[0m"));
    assert_eq!(
        trace.sessions,
        [Session { start: 1_773_493_207_000, millis: 600_000, place: 2, ..Session::default() }]
    );
    assert_eq!(trace.notes.unused_columns, ["id", "idle", "memory_used", "egress"]);
    assert!(trace.notes.remarks[1].contains("--column peak_memory=memory_used:MiB"), "{:?}", trace.notes);
    assert_eq!(read("start,seconds,status\n1773493200,1\n").len(), 1);
}

#[test]
fn incomplete_rows_are_left_out_on_request() {
    let text = "start,end,status\n1773493200,1773493260,done\n1773493200,,running\n,,\u{20}x\n\
                1773493200,1773493260,failed\n1773493200,1773493260,running\n1773493200,,\n";
    refused(text, "line 3: the session has no end or duration; give one, or pass --skip-incomplete");
    let trace = trace_with(text, &Options { skip_incomplete: true, ..Options::default() });
    assert_eq!(trace.sessions.len(), 1);
    let counts = [(2, "still running"), (1, "with no start"), (1, "marked as failed"), (1, "with no end")];
    assert_eq!(left_out(&trace), counts);
    assert_eq!(read("start,seconds,status\n1773493200,1,failed\n1773493200,1,running\n").len(), 2);
}

#[test]
fn any_column_can_label_the_sessions() {
    let text = "start,seconds,Cost Centre,a.team,b.team\n1773493200,1,=1+1,x,y\n1773493200,1,None,x,y\n";
    assert_eq!(trace_with(text, &by("cost_centre")).labels.unwrap().values, ["=1+1", "None"]);
    assert_eq!(trace_with(text, &by("template")).labels, None);
    refused_with(text, &by("team"), "`a.team` and `b.team` all end in `team`");
    refused_with(text, &by("owner"), "no column `owner`; it has `start`, `seconds`, `Cost Centre`");
}

#[test]
fn unused_columns_are_listed_within_bounds() {
    let headings: Vec<String> = (0..99).map(|n| format!("c{n}")).chain(["host_gpu".into()]).collect();
    let notes = trace(one(&headings.join(","), "")).notes;
    assert_eq!((notes.unused_columns.len(), notes.unused_columns[0].as_str()), (40, "host_gpu"));
    assert_eq!(notes.remarks, ["Further columns (60) are unused, and not listed."]);
}

#[test]
fn parquet_labels_may_be_long_or_of_any_type() {
    let columns = [
        ("start", numbers(&[1_773_493_200i64])),
        ("seconds", numbers(&[60i64])),
        ("image", texts(&[&"é".repeat(300)])),
        ("sandbox_id", numbers(&[u64::MAX])),
        ("status", polars_arrow::array::BooleanArray::from_slice([true]).boxed()),
    ];
    let trace = trace(parquet_of(&columns, 1));
    assert_eq!(trace.templates.unwrap().of(0), "é".repeat(128));
    assert_eq!(trace.sandbox_ids.unwrap().of(0), u64::MAX.to_string());
}
