//! Running Windows programs under Wine, in a Windows folder of our own.

use crate::paths::{cache, root};
use crate::toolchains::MINGW_GCC;
use crate::tools::{self, version};
use anyhow::Result;
use std::fs::File;
use xshell::{PushEnv, Shell, cmd};

/// The words before a Windows program's path. With random addresses, Debian's Wine now and then
/// finds a page that it needs taken, and exits in silence.
pub const RUNNER: &str = "setarch --addr-no-randomize wine";

/// While this lives, `wine` on its shell starts quickly and prints nothing of its own.
pub struct Wine<'a> {
    sh: &'a Shell,
    _settings: [PushEnv<'a>; 3],
    _lock: File,
}

impl<'a> Wine<'a> {
    pub fn start(sh: &'a Shell) -> Result<Self> {
        let wine = Self {
            sh,
            _lock: tools::lock(sh, "wine-server")?,
            _settings: [
                sh.push_env("WINEPREFIX", cache("wine")),
                sh.push_env("WINEDEBUG", "-all"),
                // Otherwise Wine offers to download .NET and a browser, and adds itself to the desktop's menus.
                sh.push_env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="),
            ],
        };
        let wineboot = || sh.cmd("env").args(RUNNER.split(' ')).arg("wineboot");
        tools::once(sh, "wine", &version(sh, "wine"), |prefix| {
            sh.create_dir(prefix)?;
            wineboot().arg("--init").ignore_stderr().run()?;
            cmd!(sh, "wineserver --wait").run()?;
            let dll = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
            if !dll.exists() {
                let source = root().join("xtask/tools/bcryptprimitives.c");
                cmd!(sh, "{MINGW_GCC} -shared -o {dll} {source} -ladvapi32").run()?;
            }
            Ok(())
        })?;
        // Left to itself, Wine would start its services anew for most programs, and they would hold
        // that program's output open.
        wine.stop();
        for command in [cmd!(sh, "wineserver --persistent"), wineboot()] {
            command.ignore_stdout().ignore_stderr().run()?;
        }
        Ok(wine)
    }

    fn stop(&self) {
        for option in ["--kill", "--wait"] {
            // Killing fails when no server is running.
            _ = cmd!(self.sh, "wineserver {option}").quiet().run();
        }
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
