//! What running a command costs, from Linux's `/proc`.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub(crate) struct Cost {
    pub(crate) wall: Duration,
    processor_seconds: f64,
    peak_kib: u64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.2?}, {:.2}s of processor, {} MiB",
            self.wall,
            self.processor_seconds,
            self.peak_kib / 1024
        )
    }
}

pub(crate) fn measure(command: &mut Command) -> Result<Cost> {
    let (started, used_before) = (Instant::now(), children_seconds()?);
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    let mut peak_kib = 0;
    while child.try_wait()?.is_none() {
        peak_kib = peak_kib.max(high_water_kib(child.id()).unwrap_or(0));
        std::thread::sleep(Duration::from_millis(2));
    }
    let (wall, output) = (started.elapsed(), child.wait_with_output()?);
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(Cost { wall, processor_seconds: children_seconds()? - used_before, peak_kib })
}

fn high_water_kib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// The processor time of all children that have ended, which Linux counts in hundredths of a second.
fn children_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit_once(')').context("no name in /proc/self/stat")?.1.split_whitespace();
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}
