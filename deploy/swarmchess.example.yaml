# Settings for lichessbot. Every value here is the default: keep only the lines that you change.
# Save it as swarmchess.yaml, try it with `lichessbot check`, and have a running bot reload it with SIGHUP.
# Times are in seconds unless said otherwise, and a path is taken from this file's directory.
version: 1

# A shipped name or a file.
genome: champion

lichess:
  # Better set LICHESS_BOT_TOKEN than write the token here.
  token: ""
  url: https://lichess.org

  abort_time: 30                      # for the opponent's first move
  max_takebacks_accepted: 0           # in a game
  quit_after_all_games_finish: true   # false: the first interrupt leaves at once
  fake_think_time: false              # a human-like pause, which shrinks with the clock
  rate_limiting_delay: 0              # the least milliseconds between two of our moves in a game
  moves_per_minute: 170               # in all games together; 0: no limit

  # pgn_directory: lichess-games      # when left out, in the working directory
  pgn_file_grouping: game             # a file for each game, each opponent, or all
  log_format: console                 # or json
  log_level: info                     # debug logs every move; also warn, error
  monitor: ""                         # /healthz and /metrics at a port on loopback, such as 9464, or at HOST:PORT

  # Genomes that take the main one's place.
  genomes:
    by_speed:
      # bullet: paper-threat
    # In casual games only. The lowest band that holds the opponent outranks by_speed.
    by_rating:
      # - {below: 900, genome: paper-base}

  # Which challenges are accepted.
  challenge:
    concurrency: 4                    # real-time games at once
    games_reserved_for_humans: 0      # of those
    max_simultaneous_games_per_user: 5
    max_queue: 20                     # challenges that may wait for a slot
    sort_by: first                    # best: the highest rating goes first, with 200 for a rated game or a title
    preference: none                  # human or bot: these go before all others
    variants: [standard, chess960, fromPosition]
    time_controls: [bullet, blitz, rapid, classical, correspondence]
    modes: [casual, rated]
    min_base: 0
    max_base: 10800
    min_increment: 0
    max_increment: 180
    min_days: 1
    max_days: 14                      # 0: no limit, which also admits games without a clock
    bullet_requires_increment: false  # of bots
    min_rating: 0
    max_rating: 4000
    rating_difference: 0              # from our own rating; 0: any
    accept_bot: true
    only_bot: false
    allow_list:                       # if it has names, as in [ann, bob], nobody else is played
    block_list:
    online_block_list:                # URLs of lists with a name a line, read every hour
    max_recent_bot_challenges: 0      # accepted from one bot within the age below; 0: any number
    recent_bot_challenge_age: 60

  # {me} and {opponent} stand for the names. A line is cut at 140 characters, and "" says nothing.
  greeting:
    hello: "Hello {opponent}! We are {me}: sixteen pieces, each with a mind of its own. Type !why to ask about a move."
    goodbye: "Good game, from all sixteen of us!"
    hello_spectators: "Welcome! Each of {me}'s pieces thinks for itself. Type !help for the commands."
    goodbye_spectators: ""

  correspondence:
    max_games: 20                     # these hold no real-time slot
    disconnect_time: 150              # how long to wait for a reply before leaving
    checkin_period: 300               # how often to look in after that

  # Scores are the engine's, in centipawns, and must hold for that many of our moves in a row.
  draw_or_resign:
    resign_enabled: false
    resign_score: -1000
    resign_moves: 3
    offer_draw_enabled: false         # false also declines every offer
    offer_draw_score: 0               # offer within this of level; accept at this or worse
    offer_draw_moves: 10
    offer_draw_pieces: 10             # the most pieces that may stand on the board

  # Challenges to online bots.
  matchmaking:
    allow_matchmaking: false
    allow_during_games: false         # for the AI too
    challenge_timeout: 1              # idle minutes before a challenge, to the AI too
    challenge_variant: standard       # chess960, random
    challenge_mode: casual            # rated, random
    challenge_initial_time: [180, 300]  # one entry of each list is drawn by lot
    challenge_increment: [2]
    challenge_days:                   # of 1, 2, 3, 5, 7, 10, 14
    opponent_min_rating:
    opponent_max_rating:
    opponent_rating_difference:       # from our own rating
    rating_preference: none           # high, low
    # Further offers, each drawn as often as the main one. They take the keys from challenge_variant to rating_preference.
    overrides:
      # quick960: {challenge_variant: chess960, challenge_initial_time: [60]}
    # After a decline, fine spares a bot what it declined for, coarse spares it everything, and none asks again.
    challenge_filter: fine
    challenge_decliner_file_name:     # when left out, matchmaking.json in pgn_directory
    block_list:
    online_block_list:
    include_challenge_block_list: false

  # Casual games against the site's AI.
  ai:
    levels:                           # of 1 to 8, played in turn, as in [3, 4, 5]
    initial_time: 300
    increment: 3
    games_per_day: 20                 # the site allows no more
