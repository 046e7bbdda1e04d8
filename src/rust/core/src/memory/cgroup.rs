//! The memory limit of a Linux container or batch job, which the allocator does not see.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

/// The bytes between this process's own memory and its limit. That is read once: it takes a file
/// for each group above the process, and is set before a job starts.
pub fn room() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| lowest_limit(Path::new("/")));
    room_under((*LIMIT)?, Path::new("/"))
}

fn lowest_limit(root: &Path) -> Option<u64> {
    let groups = read_to_string(root.join("proc/self/cgroup")).ok()?;
    groups.lines().filter_map(|line| limit(root, line)).min()
}

fn room_under(limit: u64, root: &Path) -> Option<u64> {
    let status = read_to_string(root.join("proc/self/status")).ok()?;
    let resident = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kilobytes: u64 = resident.split_whitespace().next()?.parse().ok()?;
    Some(limit.saturating_sub(1024 * kilobytes))
}

/// `line` reads `id:controllers:path`. The limits of the groups above that path apply too.
fn limit(root: &Path, line: &str) -> Option<u64> {
    let (mount, file, path) = match line.split_once(':')?.1.split_once(":/")? {
        ("", path) => ("sys/fs/cgroup", "memory.max", path),
        ("memory", path) => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", path),
        _ => return None,
    };
    let read = |group| read_to_string(root.join(mount).join(group).join(file)).ok();
    let limits = Path::new(path).ancestors().filter_map(read);
    limits.filter_map(|text| text.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn room_with(groups: &str, limits: &[(&str, &str)]) -> Option<u64> {
        let root = std::env::temp_dir().join(format!("caretrs-cgroup-{}", std::process::id()));
        let write = |folder: &str, file: &str, text: &str| {
            let path = root.join(folder).join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("proc/self", "cgroup", groups);
        write("proc/self", "status", "Name:\tR\nVmRSS:\t       1 kB\n");
        for (file, text) in limits {
            write("sys/fs/cgroup", file, text);
        }
        let found = lowest_limit(&root).and_then(|limit| room_under(limit, &root));
        fs::remove_dir_all(root).unwrap();
        found
    }

    #[test]
    fn the_lowest_limit_holds_in_either_version() {
        assert_eq!(room_with("0::/\n", &[("memory.max", "max\n")]), None);
        assert_eq!(room_with("0::/\n", &[("memory.max", "2024\n")]), Some(1000));
        let nested = [
            ("job/memory.max", "3024\n"),
            ("job/step/memory.max", "max\n"),
        ];
        assert_eq!(room_with("0::/job/step\n", &nested), Some(2000));
        // Docker mounts the container's own group as the root, but names it as the host does.
        let older = [("memory/memory.limit_in_bytes", "1000\n")];
        assert_eq!(room_with("5:cpu:/\n4:memory:/docker/a\n", &older), Some(0));
    }
}
