//! How much memory there is.

/// Bytes of memory: the machine's, or less where a container, Slurm or systemd has set a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    pub total: u64,
    pub available: u64,
}

impl Memory {
    /// `None` if the system does not say.
    pub fn now() -> Option<Self> {
        cfg_select! {
            target_os = "linux" => linux::memory(std::path::Path::new("/")),
            feature = "cli" => {
                use sysinfo::{MemoryRefreshKind, RefreshKind, System};
                let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
                let system = System::new_with_specifics(wanted).ok()?;
                let (total, available) = (system.total_memory(), system.available_memory());
                (total > 0).then_some(Self { total, available })
            }
            _ => None,
        }
    }
}

/// Read without a library, so that the check on `Hash` adds no dependency to the core.
#[cfg(target_os = "linux")]
mod linux {
    use std::fs::read_to_string;
    use std::path::Path;

    use super::Memory;

    /// Where one version of cgroups keeps its figures.
    struct Hierarchy {
        /// Its name in `/proc/self/cgroup`.
        controller: &'static str,
        mount: &'static str,
        limit_file: &'static str,
        /// The line of `memory.stat` that leaves out cached files, since those give way.
        usage_key: &'static str,
    }

    const HIERARCHIES: [Hierarchy; 2] = [
        Hierarchy { controller: "", mount: "sys/fs/cgroup", limit_file: "memory.max", usage_key: "anon" },
        Hierarchy {
            controller: "memory",
            mount: "sys/fs/cgroup/memory",
            limit_file: "memory.limit_in_bytes",
            usage_key: "total_rss",
        },
    ];

    /// The least that the machine, this process's cgroup and every cgroup above it allow.
    pub fn memory(root: &Path) -> Option<Memory> {
        let bytes = |key| Some(figure(&root.join("proc/meminfo"), key)? * 1024);
        let mut least = Memory { total: bytes("MemTotal:")?, available: bytes("MemAvailable:")? };
        let memberships = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
        for hierarchy in HIERARCHIES {
            for group in hierarchy.own_group(&memberships).into_iter().flat_map(Path::ancestors) {
                if let Some(Memory { total, available }) = hierarchy.limit(&root.join(hierarchy.mount).join(group)) {
                    least = Memory { total: least.total.min(total), available: least.available.min(available) };
                }
            }
        }
        Some(least)
    }

    impl Hierarchy {
        /// Each line is `number:controllers:path`.
        fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a Path> {
            let mut groups = memberships.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
            let (_, path) = groups.find(|(names, _)| names.split(',').any(|name| name == self.controller))?;
            Some(Path::new(path))
        }

        fn limit(&self, group: &Path) -> Option<Memory> {
            let total: u64 = read_to_string(group.join(self.limit_file)).ok()?.trim().parse().ok()?;
            let used = figure(&group.join("memory.stat"), self.usage_key).unwrap_or(0);
            Some(Memory { total, available: total.saturating_sub(used) })
        }
    }

    /// The number after the word `key`.
    fn figure(file: &Path, key: &str) -> Option<u64> {
        read_to_string(file).ok()?.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse().ok()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        fn memory_with(files: &[(&str, &str)]) -> (u64, u64) {
            let root = tempfile::tempdir().unwrap();
            let machine = ("proc/meminfo", "MemTotal:  1000 kB\nMemFree:  1 kB\nMemAvailable:  500 kB\n");
            for (name, text) in files.iter().chain([&machine]) {
                let path = root.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, text).unwrap();
            }
            memory(root.path()).map(|memory| (memory.total, memory.available)).unwrap()
        }

        #[test]
        fn without_a_limit_it_is_the_machines() {
            let unlimited = [("proc/self/cgroup", "0::/a\n"), ("sys/fs/cgroup/a/memory.max", "max\n")];
            assert_eq!(memory_with(&unlimited), (1_024_000, 512_000));
        }

        #[test]
        fn a_limit_on_any_cgroup_above_the_process_is_seen() {
            let systemd = [
                ("proc/self/cgroup", "0::/user.slice/run.scope/task\n"),
                ("sys/fs/cgroup/user.slice/run.scope/task/memory.max", "max\n"),
                ("sys/fs/cgroup/user.slice/run.scope/memory.max", "9000\n"),
                ("sys/fs/cgroup/user.slice/run.scope/memory.stat", "anon 1000\nfile 7000\n"),
                ("sys/fs/cgroup/user.slice/other.scope/memory.max", "10\n"),
            ];
            assert_eq!(memory_with(&systemd), (9000, 8000));
            let slurm = [
                ("proc/self/cgroup", "5:cpu:/other\n4:memory:/slurm/job_7/step_0\n0::/\n"),
                ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
                ("sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "4000\n"),
                ("sys/fs/cgroup/memory/slurm/job_7/memory.stat", "rss 0\ntotal_rss 500\n"),
            ];
            assert_eq!(memory_with(&slurm), (4000, 3500));
        }

        #[test]
        fn a_container_sees_its_own_cgroup_as_the_root() {
            let docker = [
                ("proc/self/cgroup", "4:memory:/docker/f00d\n"),
                ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700"),
            ];
            assert_eq!(memory_with(&docker), (700, 700));
        }
    }
}
