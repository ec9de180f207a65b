//! How much memory there is.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The bytes of memory of the machine, or of the container if that has less. `None` if the system does not say.
pub(crate) fn total_memory() -> Option<u64> {
    let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(wanted).ok()?;
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(system.cgroup_limits().map_or(machine, |container| container.total_memory.min(machine)))
}
