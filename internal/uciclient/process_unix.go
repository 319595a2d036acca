//go:build unix

package uciclient

import (
	"os/exec"
	"syscall"
)

// isolate keeps the terminal's Ctrl-C from the engine, whose death would look like a crash.
func isolate(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(process *exec.Cmd) { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
