package config

// Lichess holds the bot's settings; docs/lichess.md describes them. Keys that
// lichess-bot has too keep its names and units. The tags are described in setting.go.
type Lichess struct {
	Token string `mapstructure:"token" env:"LICHESS_BOT_TOKEN"`
	URL   string `mapstructure:"url" env:"LICHESS_URL"`

	// AbortTime is how many seconds an opponent has for a first move.
	AbortTime            int `mapstructure:"abort_time" range:"1,86400"`
	MaxTakebacksAccepted int `mapstructure:"max_takebacks_accepted" range:"0,1000"`
	// QuitAfterAllGamesFinish has the first interrupt wait for the running games.
	QuitAfterAllGamesFinish bool `mapstructure:"quit_after_all_games_finish"`
	// FakeThinkTime adds a human-like pause before each move.
	FakeThinkTime bool `mapstructure:"fake_think_time"`
	// RateLimitingDelay is the least time between two of our moves in a game, in milliseconds.
	RateLimitingDelay int `mapstructure:"rate_limiting_delay" range:"0,60000"`
	// MovesPerMinute limits the moves of all games together; 0 lifts the limit.
	MovesPerMinute int `mapstructure:"moves_per_minute" range:"0,100000"`

	PGNDirectory string `mapstructure:"pgn_directory" config:"path"`
	// PGNFileGrouping is "game", "opponent" or "all".
	PGNFileGrouping string `mapstructure:"pgn_file_grouping"`

	// LogFormat is "console" or "json", and LogLevel "debug", "info", "warn" or "error".
	LogFormat string `mapstructure:"log_format"`
	LogLevel  string `mapstructure:"log_level"`
	// Monitor is where to serve health and metrics: a port on loopback, or HOST:PORT. Empty means nowhere.
	Monitor string `mapstructure:"monitor"`

	Genomes        LichessGenomes        `mapstructure:"genomes"`
	Challenge      LichessChallenge      `mapstructure:"challenge"`
	Greeting       LichessGreeting       `mapstructure:"greeting"`
	Correspondence LichessCorrespondence `mapstructure:"correspondence"`
	DrawOrResign   LichessDrawOrResign   `mapstructure:"draw_or_resign"`
	Matchmaking    LichessMatchmaking    `mapstructure:"matchmaking"`
	AI             LichessAI             `mapstructure:"ai"`
}

// LichessGenomes names the genomes that take the place of Settings.Genome in some games.
type LichessGenomes struct {
	BySpeed map[string]string `mapstructure:"by_speed" config:"genome"`
	// ByRating applies to casual games alone, and outranks BySpeed.
	ByRating []LichessRatingBand `mapstructure:"by_rating"`
}

// A LichessRatingBand gives a genome to the opponents rated below a figure and in no lower band.
type LichessRatingBand struct {
	Below  int    `mapstructure:"below" range:"1,10000"`
	Genome string `mapstructure:"genome" config:"genome"`
}

// LichessChallenge says which challenges the bot accepts, and in what order. Times are in seconds.
type LichessChallenge struct {
	// Concurrency is how many real-time games may run at once.
	Concurrency                 int `mapstructure:"concurrency" range:"1,1000"`
	GamesReservedForHumans      int `mapstructure:"games_reserved_for_humans" range:"0,1000"`
	MaxSimultaneousGamesPerUser int `mapstructure:"max_simultaneous_games_per_user" range:"1,1000"`
	// MaxQueue is how many challenges may wait for a free slot.
	MaxQueue int `mapstructure:"max_queue" range:"0,1000"`
	// SortBy is "first" or "best", and Preference "none", "human" or "bot".
	SortBy     string `mapstructure:"sort_by"`
	Preference string `mapstructure:"preference"`

	Variants     []string `mapstructure:"variants"`
	TimeControls []string `mapstructure:"time_controls"`
	Modes        []string `mapstructure:"modes"`
	MinBase      int      `mapstructure:"min_base" range:"0,315360000"`
	MaxBase      int      `mapstructure:"max_base" range:"0,315360000"`
	MinIncrement int      `mapstructure:"min_increment" range:"0,180"`
	MaxIncrement int      `mapstructure:"max_increment" range:"0,180"`
	MinDays      int      `mapstructure:"min_days" range:"0,365"`
	// MaxDays of 0 means no limit, which also admits games with no clock at all.
	MaxDays int `mapstructure:"max_days" range:"0,365"`
	// BulletRequiresIncrement applies to bots alone.
	BulletRequiresIncrement bool `mapstructure:"bullet_requires_increment"`

	MinRating int `mapstructure:"min_rating" range:"0,10000"`
	MaxRating int `mapstructure:"max_rating" range:"0,10000"`
	// RatingDifference is the greatest distance from our own rating; 0 means any.
	RatingDifference int `mapstructure:"rating_difference" range:"0,10000"`

	AcceptBot bool     `mapstructure:"accept_bot"`
	OnlyBot   bool     `mapstructure:"only_bot"`
	AllowList []string `mapstructure:"allow_list"`
	BlockList []string `mapstructure:"block_list"`
	// OnlineBlockList holds the URLs of lists with a name a line.
	OnlineBlockList []string `mapstructure:"online_block_list"`
	// MaxRecentBotChallenges is how many one bot gets accepted within RecentBotChallengeAge; 0 means any number.
	MaxRecentBotChallenges int `mapstructure:"max_recent_bot_challenges" range:"0,1000"`
	RecentBotChallengeAge  int `mapstructure:"recent_bot_challenge_age" range:"0,2592000"`
}

// LichessGreeting holds what the bot says in each game. {me} and {opponent} stand for the names; empty says nothing.
type LichessGreeting struct {
	Hello             string `mapstructure:"hello"`
	Goodbye           string `mapstructure:"goodbye"`
	HelloSpectators   string `mapstructure:"hello_spectators"`
	GoodbyeSpectators string `mapstructure:"goodbye_spectators"`
}

// LichessCorrespondence governs games without a real-time clock. Times are in seconds.
type LichessCorrespondence struct {
	MaxGames int `mapstructure:"max_games" range:"0,1000"`
	// DisconnectTime is how long the bot waits for a reply before it leaves, to look in every CheckinPeriod.
	DisconnectTime int `mapstructure:"disconnect_time" range:"1,86400"`
	CheckinPeriod  int `mapstructure:"checkin_period" range:"1,43200"`
}

// LichessDrawOrResign ends games early. Scores are in centipawns, and must hold for that many of our moves in a row.
type LichessDrawOrResign struct {
	ResignEnabled    bool `mapstructure:"resign_enabled"`
	ResignScore      int  `mapstructure:"resign_score" range:"-100000,-1"`
	ResignMoves      int  `mapstructure:"resign_moves" range:"1,300"`
	OfferDrawEnabled bool `mapstructure:"offer_draw_enabled"`
	OfferDrawScore   int  `mapstructure:"offer_draw_score" range:"0,100000"`
	OfferDrawMoves   int  `mapstructure:"offer_draw_moves" range:"1,300"`
	// OfferDrawPieces is the most pieces that may stand on the board.
	OfferDrawPieces int `mapstructure:"offer_draw_pieces" range:"2,32"`
}

// LichessMatchmaking has the bot challenge other bots.
type LichessMatchmaking struct {
	AllowMatchmaking bool `mapstructure:"allow_matchmaking"`
	// AllowDuringGames and ChallengeTimeout, the idle minutes before a challenge, govern games against the AI too.
	AllowDuringGames bool `mapstructure:"allow_during_games"`
	ChallengeTimeout int  `mapstructure:"challenge_timeout" range:"0,10080"`

	LichessOffer `mapstructure:",squash"`
	// Overrides are further offers, by any name, each drawn as often as the main one. What one leaves out comes from the main one.
	Overrides map[string]LichessOffer `mapstructure:"overrides"`

	// ChallengeFilter is "none", "coarse" or "fine": what a bot that declined is spared.
	ChallengeFilter string `mapstructure:"challenge_filter"`
	// ChallengeDeclinerFileName is where those bots are remembered; empty means in PGNDirectory.
	ChallengeDeclinerFileName string   `mapstructure:"challenge_decliner_file_name" config:"path"`
	BlockList                 []string `mapstructure:"block_list"`
	OnlineBlockList           []string `mapstructure:"online_block_list"`
	IncludeChallengeBlockList bool     `mapstructure:"include_challenge_block_list"`
}

// A LichessOffer is a kind of game to propose, and to whom. One entry of each list is drawn by lot.
type LichessOffer struct {
	// ChallengeVariant is "standard", "chess960" or "random", and ChallengeMode "casual", "rated" or "random".
	ChallengeVariant string `mapstructure:"challenge_variant"`
	ChallengeMode    string `mapstructure:"challenge_mode"`
	// ChallengeInitialTime and ChallengeIncrement are in seconds.
	ChallengeInitialTime []int `mapstructure:"challenge_initial_time" range:"0,10800"`
	ChallengeIncrement   []int `mapstructure:"challenge_increment" range:"0,60"`
	ChallengeDays        []int `mapstructure:"challenge_days" range:"1,14"`
	// The limits on the opponent's rating; nil sets none, and so does a difference of 0.
	OpponentMinRating        *int `mapstructure:"opponent_min_rating" range:"0,10000"`
	OpponentMaxRating        *int `mapstructure:"opponent_max_rating" range:"0,10000"`
	OpponentRatingDifference *int `mapstructure:"opponent_rating_difference" range:"0,10000"`
	// RatingPreference is "none", "high" or "low".
	RatingPreference string `mapstructure:"rating_preference"`
}

// LichessAI has the bot play casual games against the site's AI. Times are in seconds.
type LichessAI struct {
	// Levels are played in turn; none turns it off.
	Levels      []int `mapstructure:"levels" range:"1,8"`
	InitialTime int   `mapstructure:"initial_time" range:"0,10800"`
	Increment   int   `mapstructure:"increment" range:"0,60"`
	GamesPerDay int   `mapstructure:"games_per_day" range:"1,20"`
}

func defaultLichess() Lichess {
	return Lichess{
		URL: "https://lichess.org", AbortTime: 30, QuitAfterAllGamesFinish: true, MovesPerMinute: 170,
		PGNDirectory: "lichess-games", PGNFileGrouping: "game", LogFormat: "console", LogLevel: "info",
		Challenge: LichessChallenge{
			Concurrency: 4, MaxSimultaneousGamesPerUser: 5, MaxQueue: 20, SortBy: "first", Preference: "none",
			Variants: lichessVariants(), TimeControls: lichessSpeeds(), Modes: []string{"casual", "rated"},
			MaxBase: 10800, MaxIncrement: 180, MinDays: 1, MaxDays: 14, MaxRating: 4000,
			AcceptBot: true, RecentBotChallengeAge: 60,
		},
		Greeting: LichessGreeting{
			Hello:           "Hello {opponent}! We are {me}: sixteen pieces, each with a mind of its own. Type !why to ask about a move.",
			Goodbye:         "Good game, from all sixteen of us!",
			HelloSpectators: "Welcome! Each of {me}'s pieces thinks for itself. Type !help for the commands.",
		},
		Correspondence: LichessCorrespondence{MaxGames: 20, DisconnectTime: 150, CheckinPeriod: 300},
		DrawOrResign:   LichessDrawOrResign{ResignScore: -1000, ResignMoves: 3, OfferDrawMoves: 10, OfferDrawPieces: 10},
		Matchmaking: LichessMatchmaking{
			ChallengeTimeout: 1, ChallengeFilter: "fine",
			LichessOffer: LichessOffer{
				ChallengeVariant: "standard", ChallengeMode: "casual", RatingPreference: "none",
				ChallengeInitialTime: []int{180, 300}, ChallengeIncrement: []int{2},
			},
		},
		AI: LichessAI{InitialTime: 300, Increment: 3, GamesPerDay: 20},
	}
}
