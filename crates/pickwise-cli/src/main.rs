//! The `pickwise` program.

fn main() -> std::process::ExitCode {
    pickwise_cli::main(std::env::args_os().collect()).into()
}
