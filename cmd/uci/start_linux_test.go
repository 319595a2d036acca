package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// BenchmarkStart times the handshake from the start of the process, and reads its peak memory after a move, beside Stockfish's.
func BenchmarkStart(b *testing.B) {
	stockfish, err := uciclient.FindStockfish("")
	if err != nil {
		b.Fatal(err)
	}
	var ours, theirs start
	for b.Loop() {
		ours.add(b, engineIn(b, b.TempDir()))
		theirs.add(b, exec.CommandContext(b.Context(), stockfish))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.uciok.Seconds()*1000/float64(b.N), "ms-to-uciok")
	b.ReportMetric(ours.readyok.Seconds()*1000/float64(b.N), "ms-to-readyok")
	b.ReportMetric(ours.peakMB, "peak-MB")
	b.ReportMetric(ours.uciok.Seconds()/theirs.uciok.Seconds(), "uciok/stockfish")
	b.ReportMetric(ours.peakMB/theirs.peakMB, "peak/stockfish")
}

type start struct {
	uciok, readyok time.Duration
	peakMB         float64
}

func (s *start) add(b *testing.B, command *exec.Cmd) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	stdin, err := command.StdinPipe()
	must(err)
	stdout, err := command.StdoutPipe()
	must(err)
	lines, began := bufio.NewScanner(stdout), time.Now()
	ask := func(question, answer string) time.Duration {
		fmt.Fprintln(stdin, question)
		for !strings.HasPrefix(lines.Text(), answer) {
			if !lines.Scan() {
				b.Fatalf("%s gave no %s", command.Path, answer)
			}
		}
		return time.Since(began)
	}
	must(command.Start())
	s.uciok += ask("uci", "uciok")
	s.readyok += ask("isready", "readyok")
	ask("go depth 1", "bestmove")

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
	must(err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(peak, &kibibytes)
	must(err)
	s.peakMB = max(s.peakMB, kibibytes*1024/1e6)
	must(stdin.Close())
	must(command.Wait())
}
