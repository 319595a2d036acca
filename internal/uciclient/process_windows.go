package uciclient

import (
	"os/exec"
	"syscall"
)

// isolate keeps the console's Ctrl-C from the engine, whose death would look like a crash.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func killGroup(process *exec.Cmd) { _ = process.Process.Kill() }
