//! The script that `slurm` prints. The real Slurm runs it in CI. Here shell functions stand in for Slurm's commands.

#![cfg(unix)]

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::run::*;

/// `sbatch` logs its options, and with $RUN runs each task at once, in an empty environment.
const SLURM: &str = r#"
    sbatch() {
        local script last=0 argument task
        script=$(cat)
        echo "sbatch ${SLURM_CLUSTERS:-} $*" >&2
        for argument; do
            case $argument in --array=0-*) last=${argument#--array=0-} ;; "${REJECT:-}") return 1 ;; esac
        done
        for ((task = 0; ${RUN:-0} && task <= ${last%\%*}; task++)); do
            env -i SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task "$BASH" -c "$script" >&2
        done
        echo '7;cluster'
    }
    scontrol() { echo "MaxJobCount = ${MAX_JOBS:-10000}"; }
    squeue() { echo 'one job'; }
    sinfo() { echo "${NODE_MIB:-64000}"; }
    scancel() { echo "scancel $*" >&2; }
    export -f sbatch scontrol squeue sinfo scancel
"#;

fn submit(folder: &Path, commands: &str) -> Ran {
    in_shell(folder, &format!("{SLURM}{commands}"))
}

#[test]
fn the_script_keeps_an_awkward_path_intact_without_the_environment() {
    let folder = tempdir().unwrap();
    let dir = folder.path().join("a b'c\"$(touch x)`y`\\%j\n*");
    fs::create_dir(&dir).unwrap();
    submit(folder.path(), r#"RUN=1 bash <("$0" slurm 12 --shards 3 --dir a*)"#).ok();
    assert_eq!(fs::read_to_string(dir.join("n12-total.txt")).unwrap(), "14200\n");
    assert!(fs::read_to_string(dir.join("n12-task-7-2.log")).unwrap().contains("shard 2/3"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run("slurm 12 --shards 1000 --dir d").fails(2, "at most 42 shards");
    run("slurm 20 --shards 293 --plan 2 --dir d").fails(2, "at most 292 shards");
    run("slurm 20 --shards 84 --dir d").fails(2, "at most 83 shards");
}

#[test]
fn arrays_share_the_throttle_and_the_merge_waits_for_them_whatever_the_options() {
    let folder = tempdir().unwrap();
    let commands =
        r#"bash <("$0" slurm 30 --shards 2500 --throttle 10 --dir d) -Q -M far --dependency=afterok:1"#;
    let calls = submit(folder.path(), commands).fails(0, "sbatch far ").stderr;
    let last_options: Vec<_> = calls.lines().map(|call| call.rsplit(' ').next().unwrap()).collect();
    assert_eq!(
        last_options,
        ["--array=0-832%3", "--array=0-832%3", "--array=0-833%4", "--dependency=afterany:7:7:7"]
    );
    assert!(calls.lines().all(|call| call.contains("afterok:1") && !call.contains("-Q")));
}

#[test]
fn the_plan_is_that_of_the_folders_ledgers_or_else_the_faster() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    assert!(run("slurm 26 --shards 4 --dir .").ok().contains("--plan 3"));
    run("count 26 --shard 1/4 --plan 1 --ledger n26-shard-1-of-4.ledger --timeout 0").fails(3, "saved");
    for shards in [4, 5] {
        assert!(run(&format!("slurm 26 --shards {shards} --dir .")).ok().contains("--plan 1"));
    }
    run("slurm 26 --shards 4 --dir . --plan 2").fails(2, "have plan 1");
    assert_eq!(run("slurm 26 --shards 5 --dir . --plan 2 --json").json()["plan"], 2);
    run("count 26 --shard 1/5 --plan 2 --ledger n26-shard-1-of-5.ledger --timeout 0").fails(3, "saved");
    run("slurm 26 --shards 6 --dir .").fails(2, "mix plans");
}

#[test]
fn memory_goes_to_the_tasks_and_is_asked_of_slurm_unless_the_user_does() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "slurm 26 --shards 4 --dir d --memory 1M").fails(2, "least, use --memory");
    run_in(folder.path(), "slurm 12 --shards 2 --plan 2 --dir d --memory 1GiB --output s").ok();
    assert!(fs::read_to_string(folder.path().join("s")).unwrap().contains("--plan 2 --memory 1024MiB"));
    submit(folder.path(), "bash s").fails(0, "--mem-per-cpu=1089M");
    assert!(!submit(folder.path(), "bash s --mem=3G").fails(0, "--mem=3G").stderr.contains("--mem-per-cpu"));
    assert!(!submit(folder.path(), "NODE_MIB=1 bash s").fails(0, "--requeue").stderr.contains("--mem"));
}

#[test]
fn a_large_board_gets_many_cores_for_a_task_and_the_memory_that_suits_them() {
    let request = |arguments: &str| {
        let script = run(&format!("slurm {arguments} --shards 4 --dir d")).ok();
        let number = |before: &str| {
            let digits = script.split_once(before).unwrap().1.split(|c: char| !c.is_ascii_digit()).next();
            digits.unwrap().parse::<u64>().unwrap()
        };
        assert!(number("memory=--mem-per-cpu=") > number(" --memory "), "{script}");
        (number("--cpus-per-task="), number(" --memory "))
    };
    assert_eq!([request("18"), request("30 --threads 4 --memory 1GiB")], [(1, 256), (4, 1024)]);
    let [(cores, pooled), (_, alone)] = [request("30"), request("30 --threads 1")];
    assert!(cores == 16 && pooled > 256 && alone > pooled, "{pooled}, {alone}");
}

#[test]
fn what_cannot_work_is_refused_before_anything_is_submitted() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), "slurm 30 --shards 9999 --dir d --output s").ok();
    let refusals = [
        ("bash s --array=0-9%2", "--throttle"),
        ("bash s -a 0-9", "--throttle"),
        ("bash s -HQ", "one by one"),
        ("bash s --clusters=a,b", "one cluster"),
        ("SLURM_CLUSTERS=all bash s", "one cluster"),
        ("bash s", "MaxJobCount leaves room for 9999"),
    ];
    for (commands, cause) in refusals {
        assert!(!submit(folder.path(), commands).fails(2, cause).stderr.contains("sbatch "));
    }
    submit(folder.path(), "MAX_JOBS=10001 bash s").ok();
    submit(folder.path(), "MAX_JOBS=10001 REJECT=--job-name=nqueens-30-merge bash s")
        .fails(2, "scancel 7 7 7");
}
