// Package monitor counts what the bot does, and serves the counts to Prometheus beside a health check.
package monitor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// grace is how long the event stream may be down in good health: long enough to wait out a 429.
const grace = 2 * time.Minute

// A Status is the bot at a glance.
type Status struct {
	Connected bool `json:"connected"`
	Games     int  `json:"games"`
	Queued    int  `json:"queued"`
	Unsaved   int  `json:"unsaved"`
	Finishing bool `json:"finishing"`
}

// A Monitor may be used by many goroutines.
type Monitor struct {
	// Games is by outcome, Challenges by answer, and Faults by where they were met.
	Games, Challenges, Faults *prometheus.CounterVec
	// Moves observes the seconds from learning of our turn to sending a move.
	Moves prometheus.Histogram

	registry *prometheus.Registry

	mu            sync.Mutex
	status        Status
	lastConnected time.Time
}

// New returns a monitor with a registry of its own.
func New() *Monitor {
	m := &Monitor{registry: prometheus.NewRegistry()}
	counter := func(name, label, help string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Namespace: "lichessbot", Name: name, Help: help}, []string{label})
	}
	gauge := func(name, help string, read func(Status) int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "lichessbot", Name: name, Help: help}, func() float64 {
			status, _ := m.read()
			return float64(read(status))
		})
	}
	m.Games = counter("games_total", "outcome", "Finished games.")
	for _, outcome := range []string{"win", "draw", "loss", "none"} {
		m.Games.WithLabelValues(outcome)
	}
	m.Challenges = counter("challenges_total", "answer", "Challenges accepted, sent, or declined for a reason.")
	m.Faults = counter("faults_total", "where", "Failed requests and broken streams.")
	m.Moves = prometheus.NewHistogram(prometheus.HistogramOpts{
		Namespace: "lichessbot", Name: "move_seconds", Help: "Time from our turn to our move, pauses included.",
		Buckets: prometheus.ExponentialBuckets(0.00025, 4, 9),
	})
	m.registry.MustRegister(m.Games, m.Challenges, m.Faults, m.Moves,
		gauge("games_running", "Games in progress, correspondence included.", func(s Status) int { return s.Games }),
		gauge("challenges_queued", "Challenges that wait for a slot.", func(s Status) int { return s.Queued }),
		gauge("games_unsaved", "Finished games that are not on disk.", func(s Status) int { return s.Unsaved }),
		gauge("connected", "1 while the event stream is open.", func(s Status) int { return map[bool]int{true: 1}[s.Connected] }),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Set records the bot's status. The bot calls it every second, so a bot that hangs turns unhealthy too.
func (m *Monitor) Set(status Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.status = status; status.Connected {
		m.lastConnected = time.Now()
	}
}

func (m *Monitor) read() (status Status, healthy bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.status, time.Since(m.lastConnected) < grace
}

// Handler serves /healthz and /metrics.
func (m *Monitor) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		status, healthy := m.read()
		w.Header().Set("Content-Type", "application/json")
		if !healthy {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_ = json.NewEncoder(w).Encode(struct { // the asker may have left
			Healthy bool `json:"healthy"`
			Status
		}{healthy, status})
	})
	return mux
}

// Address completes the setting monitor: with no host it means loopback.
func Address(setting string) (string, error) {
	address := setting
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return "", fmt.Errorf("the monitor's address is %.60q, want a port such as 9464, or HOST:PORT", setting)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

// Serve serves the Handler in the background until stop is called.
func (m *Monitor) Serve(setting string) (at net.Addr, stop func(), err error) {
	address, err := Address(setting)
	if err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, nil, fmt.Errorf("serving the monitor: %w", err)
	}
	server := &http.Server{Handler: m.Handler(), ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: grace}
	go func() { _ = server.Serve(listener) }() // it ends only when stopped
	return listener.Addr(), func() { _ = server.Close() }, nil
}
