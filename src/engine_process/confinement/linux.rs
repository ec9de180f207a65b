//! Confinement by Landlock, which needs no privileges.

#![expect(unsafe_code, reason = "a child can only be confined between fork and exec, and seccomp has no safe wrapper")]

use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

/// The first version that covers both files and TCP, which came with Linux 6.7.
const NEEDED: ABI = ABI::V4;
/// Later ones add signals, local sockets and UDP, which are covered as far as the kernel can.
const WANTED: ABI = ABI::V10;

pub(super) fn confine(command: &mut Command, readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    let lacking = |_| io::Error::other("that needs Linux 6.7 or later, with Landlock turned on");
    let rules = (deny_everything().map_err(lacking)?)
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))
        .and_then(|rules| rules.add_rules(path_beneath_rules(writable, AccessFs::from_all(WANTED))))
        .map_err(io::Error::other)?;
    let mut rules = Some(rules);
    let in_child = move || {
        rules.take().ok_or(io::ErrorKind::Unsupported)?.restrict_self().map_err(|_| io::Error::last_os_error())?;
        drop_capabilities()?;
        stay_in_process_group()
    };
    // SAFETY: the closure makes only system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(in_child) };
    Ok(())
}

fn deny_everything() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(NEEDED))?
        .handle_access(AccessNet::from_all(NEEDED))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()
}

/// Under root, as in a container, they would open our environment to the child. The one that is kept only lets it
/// reach its own folder through those of another user.
fn drop_capabilities() -> io::Result<()> {
    let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
    )?)
}

/// A process that left the group would outlive the engine, so the two calls that do so succeed without effect.
fn stay_in_process_group() -> io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};

    let step = |code: u32, k: u32, skip_if_equal| libc::sock_filter { code: code as u16, jt: skip_if_equal, jf: 0, k };
    let mut filter = [
        // The number of the system call.
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ | BPF_K, libc::SYS_setsid as u32, 2),
        step(BPF_JMP | BPF_JEQ | BPF_K, libc::SYS_setpgid as u32, 1),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
        step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO, 0),
    ];
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    // SAFETY: `program` describes `filter`, and both outlive the call.
    match unsafe {
        libc::prctl(libc::PR_SET_SECCOMP, libc::c_ulong::from(libc::SECCOMP_MODE_FILTER), &raw const program)
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
