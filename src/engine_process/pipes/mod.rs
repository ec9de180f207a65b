//! An engine's stdin and stdout, with a limit on every wait.

mod common;
#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

pub(super) use common::Closed;
#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    macro_rules! echoes_then_fills_then_closes {
        ($kind:ident) => {
            #[test]
            fn $kind() {
                let (short, long) = (Duration::from_millis(20), Duration::from_secs(30));
                let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
                let mut pipes =
                    super::$kind::Pipes::new(cat.stdin.take().unwrap(), cat.stdout.take().unwrap()).unwrap();
                assert_eq!(pipes.read(short), Ok(&b""[..]));
                assert_eq!(pipes.write(b"uci\n", long), Ok(4));
                assert_eq!(pipes.read(long), Ok(&b"uci\n"[..]));
                assert!((0..1000).any(|_| pipes.write(&[0; 1 << 16], short) == Ok(0)), "an unread pipe fills");
                cat.kill().unwrap();
                cat.wait().unwrap();
                assert!((0..1000).any(|_| pipes.read(long) == Err(super::Closed)));
            }
        };
    }
    echoes_then_fills_then_closes!(polled);
    echoes_then_fills_then_closes!(threaded);
}
