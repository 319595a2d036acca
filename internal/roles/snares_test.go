package roles

import "testing"

func TestEachSnareIsRead(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		got       func(Snares) int8
		want      int8
	}{
		{"c4 nets the bishop", "4k3/8/p7/1pp5/8/1B6/P1P5/4K3 b", func(n Snares) int8 { return n.Net }, 2},
		{"with a way back, c4 only squeezes it", "4k3/8/p7/1pp5/8/1B6/P7/1K1N4 b", func(n Snares) int8 { return n.Net + 10*n.Squeeze }, 20},
		{"d5 piles on the pinned knight", "4k3/1p6/2n5/1B6/3P4/8/8/4K3 w", func(n Snares) int8 { return n.Pile }, 3},
		{"no pin, no pile", "5k2/1p6/2n5/1B6/3P4/8/8/4K3 w", func(n Snares) int8 { return n.Pile }, 0},
		{"Ra6 pins the bishop to the rook", "6k1/8/2r5/B7/8/8/6K1/R7 b", func(n Snares) int8 { return n.Pin }, 1},
		{"g5 chases the guard of the bishop", "6k1/6p1/5n2/3b4/6P1/8/8/3R2K1 w", func(n Snares) int8 { return n.Chase }, 2},
		{"Qh5 threatens mate on h7", "5rk1/5ppp/8/6N1/8/8/8/3Q2K1 w", func(n Snares) int8 { return n.Entry }, 1},
		{"the knight holds h7", "5rk1/5ppp/5n2/6N1/8/8/8/3Q2K1 w", func(n Snares) int8 { return n.Entry }, 0},
		{"Rxc3 and Qxc3+ fork", "2r1k3/8/8/q7/8/2N5/1P6/R3K3 b", func(n Snares) int8 { return n.Raid }, 4},
		{"a free runner", "7k/8/P7/8/8/8/8/4K3 w", func(n Snares) int8 { return n.Runner }, 2},
		{"a runner that is stopped", "5r1k/8/P7/8/8/8/8/4K3 w", func(n Snares) int8 { return n.Runner }, 1},
	} {
		if n := read(t, c.fen).ReadSnares(); c.got(n) != c.want {
			t.Errorf("%s: %+v, want %d", c.name, n, c.want)
		}
	}
}

func TestABlockThatAttacksTheCheckerIsARiposte(t *testing.T) {
	for fen, want := range map[string]int8{"4k3/6pp/8/7Q/8/8/8/4K3 b": 9, "4k3/8/8/7Q/8/8/8/4K3 b": 0} {
		if got := read(t, fen).Riposte(); got != want {
			t.Errorf("%s: %d, want %d", fen, got, want)
		}
	}
}
