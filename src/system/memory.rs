//! How much memory there is.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Bytes of memory, of the machine or of the container if that has less.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub total: u64,
    pub available: u64,
}

impl Memory {
    /// `None` if the system does not say.
    pub fn now() -> Option<Self> {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted).ok()?;
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
        let total = system.cgroup_limits().map_or(machine, |container| container.total_memory.min(machine));
        Some(Self { total, available: system.available_memory().min(total) })
    }
}
