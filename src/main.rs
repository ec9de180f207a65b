//! The `qirkat` program.

fn main() -> std::process::ExitCode {
    qirkat::run_command_line()
}
