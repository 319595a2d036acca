package quota

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestWaitIsUntilAUseLapses(t *testing.T) {
	q, start := Quota{Limit: 2, Span: time.Minute}, time.Unix(0, 0)
	uses := Uses{start, start.Add(10 * time.Second)}
	for after, want := range map[time.Duration]time.Duration{15 * time.Second: 45 * time.Second, time.Minute: 0, time.Hour: 0} {
		if got := q.Wait(uses, start.Add(after)); got != want {
			t.Errorf("after %v: got %v, want %v", after, got, want)
		}
	}
}

func TestWhoeverWaitsAsToldKeepsWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := Quota{Limit: rapid.IntRange(1, 9).Draw(t, "limit"), Span: time.Minute}
		wait := q.Wait
		if rapid.Bool().Draw(t, "paced") {
			wait = q.Pace
		}
		var uses, all Uses
		now := time.Unix(0, 0)
		for i, idle := range rapid.SliceOfN(rapid.IntRange(0, 20), 1, 40).Draw(t, "idle seconds") {
			now = now.Add(time.Duration(idle) * time.Second)
			now = now.Add(wait(uses, now))
			if uses, all = q.Add(uses, now), append(all, now); i >= q.Limit && now.Sub(all[i-q.Limit]) < q.Span {
				t.Fatalf("more than %d uses in a minute: %v", q.Limit, all)
			}
		}
	})
}
