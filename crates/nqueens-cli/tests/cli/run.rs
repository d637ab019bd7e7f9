//! Running the command.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// How a run ended.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Starts `nqueens` in a folder, with arguments split at spaces and all three streams piped.
pub(crate) fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command.args(arguments.split_whitespace()).current_dir(folder).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn wait(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub(crate) fn run(arguments: &str) -> Ran {
    run_in(Path::new("."), arguments)
}

pub(crate) fn run_in(folder: &Path, arguments: &str) -> Ran {
    wait(start(folder, arguments))
}

/// The first run that gets far enough before its `--timeout`, which doubles. So a slow machine only takes longer.
pub(crate) fn run_until(folder: &Path, arguments: &str, is_far_enough: impl Fn(&Ran) -> bool) -> Ran {
    let timeouts = (0..10).map(|doublings| 0.25 * 2_f64.powi(doublings));
    let mut runs = timeouts.map(|seconds| run_in(folder, &format!("{arguments} --timeout {seconds}")));
    runs.find(is_far_enough).expect(arguments)
}

/// Runs a shell script, in which `$0` is `nqueens`.
#[cfg(unix)]
pub(crate) fn in_shell(folder: &Path, script: &str) -> Ran {
    wait(start_in_shell(folder, script))
}

#[cfg(unix)]
pub(crate) fn start_in_shell(folder: &Path, script: &str) -> Child {
    let mut shell = Command::new("bash");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(folder).env_remove("RUST_LOG");
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = start(Path::new("."), arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The command may refuse its input before the end.
        scope.spawn(move || stdin.write_all(input));
        wait(child)
    })
}

/// Sends a signal by name, such as `INT`.
#[cfg(unix)]
pub(crate) fn signal(child: &Child, name: &str) {
    let sent = Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", child.id())).status();
    assert!(sent.unwrap().success());
}

impl Ran {
    /// The output of a run that succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Asserts the exit code, and that standard error mentions something.
    #[track_caller]
    pub(crate) fn fails(self, code: i32, mention: &str) -> Self {
        assert!(
            self.code == Some(code) && self.stderr.contains(mention),
            "wanted {code}, {mention:?}: {self:?}"
        );
        self
    }
}
