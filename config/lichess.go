package config

// Lichess holds the bot's settings. The tags are described in setting.go.
type Lichess struct {
	Token string `mapstructure:"token" env:"LICHESS_BOT_TOKEN"`
	URL   string `mapstructure:"url" env:"LICHESS_URL"`
}

func defaultLichess() Lichess { return Lichess{URL: "https://lichess.org"} }

func (l *Lichess) validate() error { return nil }
