package textfile

import (
	"os/exec"
	"testing"
)

func TestAShellReadsAWordBackAsItWas(t *testing.T) {
	for _, text := range []string{"stockfish:depth=8,pick=2-3", "", "My Name", "$HOME", "`pwd`", "O'Kelly", `"\`, "~", "*", "a\nb", "#1", "Réti"} {
		got, err := exec.Command("sh", "-c", "printf '[%s]' "+ShellWord(text)).Output()
		if err != nil || string(got) != "["+text+"]" {
			t.Errorf("%q comes back as %q (%v)", text, got, err)
		}
	}
}
