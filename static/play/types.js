// The shapes that the play screen's modules share. This file is for the type checker only.
// Rounds are the game file's JSON with seat numbers in place of names.

/**
 * @typedef {{upcard: number, spade?: boolean}} Upcard
 * @typedef {{dealer: number, tables: number[][]}} Seating
 * @typedef {{runs: number, sets: number, deadwood: number}} MeldCount
 * @typedef {Record<string, number>} BySeat
 *
 * @typedef {object} Round
 * @property {string} outcome
 * @property {number} [by]
 * @property {BySeat} [deadwood]
 * @property {number} [upcard]
 * @property {boolean} [spade]
 * @property {BySeat} [points]
 * @property {BySeat} [boxes] With a final score from paper, the boxes that came with it.
 * @property {boolean} [correction]
 * @property {Round[]} [tables]
 * @property {Record<string, MeldCount>} [hands]
 * @property {Seating} [seating]
 * @property {{hands: Record<string, string>, melds: string[]}} [cards]
 * @property {string} [entered]
 *
 * @typedef {{seating?: Seating, upcards?: Record<string, Upcard>, finished?: Record<string, Round>}} Deal
 * @typedef {{key: string, data: Round, stamp?: number}} KeyedRound
 * @typedef {Record<string, any>} Rules Every setting of scorekeeper/gin/rules.py, by name.
 */

/**
 * @typedef {{play: Round, result: string, winners: number[], bonus: number}} Showdown
 * @typedef {{result: string, points: number[], winners: number[], showdowns: Showdown[], extraBoxes: number, boxes?: number[], net?: string}} Score
 * @typedef {{totals: number[], boxes: number[], winner: number | null}} Column
 * @typedef {Record<"points" | "boxes" | "gameBonus" | "shutoutBonus" | "doubling" | "totals", number[]>} FinalTally
 * @typedef {{columns: Column[], reach: number[], seating: Seating, entered: number, played: number, winner: number | null}} Standing
 * @typedef {{key: string, round: Round, score: Score, written: number[], before: Standing, after: Standing}} Line
 * @typedef {import("./gin/ways/way.js").Way} Way
 * @typedef {{held: HeldGame, game: Game, sheet: Sheet, way: Way, names: string[]}} OpenGame
 * @typedef {{game: Game, way: Way, start: Standing, lines: Line[], standing: Standing, seating: Seating}} Sheet
 */

/**
 * A game as scorekeeper/web/play/facts.py sends it.
 * @typedef {object} Game
 * @property {string} uid
 * @property {string} id Its id in files.
 * @property {GameStamps} [stamps]
 * @property {number | null} revision null until the server has it.
 * @property {string[]} [recent] The keys of its latest changes, newest first. The first names its history.
 * @property {Change[] | null} [log] Its latest changes, sent only if the server lacks one that this phone saw.
 * @property {string[]} players
 * @property {(string | null)[]} [player_uids] Who they are, whatever they are called later.
 * @property {Rules} rules
 * @property {BySeat} opening
 * @property {number} first_dealer
 * @property {Deal} deal
 * @property {string} date
 * @property {boolean} [date_is_set] If false, its first round gives it its date.
 * @property {string} note
 * @property {boolean} abandoned
 * @property {boolean} deleted
 * @property {number} skipped How many rounds come before `rounds`.
 * @property {Standing | null} start The standing after the skipped rounds.
 * @property {KeyedRound[]} rounds
 * @property {{undo: Change[], redo: Change[], more: boolean}} history Oldest first.
 * @property {string | null} next The game that its players have moved on to.
 * @property {boolean} [next_is_alike] Whether that has the same sides and way of play, and so could take this game's rounds.
 * @property {boolean} [next_is_earlier] Whether they have gone back to it.
 * @property {{night_id: number, sitting: number, number: number} | null} [table] Where it is played, at a night that is open.
 * @property {Record<string, Record<string, string>> | null} [evening_nets] By uid and name, what its players have won on its evening.
 * @property {boolean} [by_night_link] If true, the server takes its rounds even while it is in the bin.
 * @property {string | null} reopened An earlier game that a correction has reopened.
 * @property {{evening: number[], all_time: number[]} | null} wins
 * @property {string} [earned] The line that its win earned, by the server's games.
 * @property {number} now The server's clock, in seconds, when it sent this.
 * @property {number} [heardAt] This phone's clock at that moment, in milliseconds.
 *
 * @typedef {Partial<Game> & {round?: Round | null}} Values
 *
 * @typedef {object} Change
 * @property {string} key
 * @property {string | null} round_key
 * @property {number | null} position
 * @property {string | null} after_key
 * @property {Values} old
 * @property {Values} new
 * @property {string} [takes_back]
 * @property {number} [at]
 * @property {number} [stamp]
 */

/**
 * As in scorekeeper/codec/stamps.py. A server sends no markers.
 * @typedef {object} GameStamps
 * @property {string} origin
 * @property {Record<string, number>} details
 * @property {number} latest
 * @property {Record<string, number>} [removed]
 * @property {Record<string, string>} [aliases]
 * @property {Record<string, number>} [seen]
 */

/**
 * What the phone stores for a game. It lasts across releases, so this shape may only grow.
 * @typedef {object} HeldGame
 * @property {string} group The group's tag.
 * @property {Game} saved The game as the server last confirmed it.
 * @property {Change[]} waiting
 * @property {number} heldSince
 * @property {Start} [start] For a game that was started here.
 * @property {Game} [rival] The server's sheet, where combining it with this phone's needs an answer.
 * @property {Game} [twin] A game from another phone that may be this one.
 * @property {{key: string | null, message: string}} [refusal]
 * @property {boolean} [lost] What waits was saved once, and the server has lost it.
 * @property {string[]} [noted] The keys of the separately noted changes that this copy has taken in.
 *
 * @typedef {object} Start
 * @property {string | null} follows The game that it was started from.
 * @property {string[]} known Games that it is known not to be.
 * @property {string | null} [joins] The game that its players chose for its rounds.
 * @property {number} [ended_after] How many rounds the game that it follows had when this phone saw it end.
 * @property {Record<string, number>} [left] Its players' unfinished games, with how many rounds each had. Another phone may go on in one.
 * @property {Rules} [usual] The rules that it was offered, which tell what a person changed.
 *
 * @typedef {{name: string, players: number, rules: Rules, played_by?: string[]}} RuleChoice
 *
 * @typedef {object} Group As scorekeeper/web/play/group_facts.py sends it.
 * @property {string} tag
 * @property {string | null} current
 * @property {string[]} [names]
 * @property {string[]} [player_uids] In the order of `names`.
 * @property {string[]} [couple] The two who began the group. They keep these sides, and so their colours.
 * @property {{wins: [string, number][], stamp: number}[]} [earlier_records]
 * @property {string[]} [former_names] Those that players had before a rename.
 * @property {RuleChoice} [last]
 * @property {RuleChoice[]} [saved]
 * @property {string | null} [currency]
 * @property {Record<string, string>} [links]
 * @property {boolean} [guest] Whether the link is a night's, which reaches some games and not the group.
 * @property {{number: string, money: string, point: string}} [samples]
 * @property {boolean} [is_new] The group has no more than its first game.
 * @property {string} [heading] For a guest.
 * @property {string | null} [seat] For a guest: their sitting, table and opponent, in words.
 * @property {[string, string][]} [menu] For a guest: labels and addresses.
 * @property {string} [gone] Why the link no longer works.
 */

/**
 * What a list shows of a game.
 * @typedef {object} Summary
 * @property {string} uid
 * @property {number} startedAt It orders the games of one evening.
 * @property {string} date
 * @property {string[]} players
 * @property {(string | null)[]} [player_uids]
 * @property {number[][]} sides
 * @property {string[]} sideKeys Each side's folded names, in any order of seats.
 * @property {(number | null)[][]} totals By side and column. A total that a final score does not give is null.
 * @property {number | null} winner
 * @property {boolean} abandoned
 * @property {boolean} deleted
 * @property {boolean} isEmpty
 * @property {string} note
 * @property {number} rounds
 * @property {ReturnType<typeof import("./gin/feats.js").featOf>} feat
 * @property {string[]} [nets] For a game with a stake: what each seat has won. In a running tally, that is on its last evening.
 * @property {Record<string, number[]>} [gains] For a running tally: each evening's points, by side.
 * @property {boolean} [isUnsaved]
 *
 * @typedef {{names: string[], figures: number[], isPoints?: boolean, rates?: (number | null)[], points?: number[]}} Overall
 * Who is ahead, as in scorekeeper/web/common/standing.py. A rate is null after too few games. `points` is the grand total.
 *
 * @typedef {{evening: number[], allTime: number[] | undefined, isAsHeard: boolean}} Wins
 * The games that each side has won. `isAsHeard` says that no game has changed since the server counted.
 */

/**
 * One line of two sheets that are being compared.
 * @typedef {object} ComparedRow
 * @property {string} id
 * @property {"both" | "mine" | "saved" | "rival"} kind
 * @property {KeyedRound} [mine]
 * @property {KeyedRound} [saved]
 * @property {boolean} [doubtful] It needs a person's answer.
 * @property {boolean} [isElsewhere] The saved sheet has the same round in another place.
 * @property {boolean} [isOneRound] Whether the two are surely one round, so that both cannot be kept.
 *
 * @typedef {"rules" | "opening" | "note" | "date"} Clash A detail that two phones have set differently.
 * @typedef {"saved" | "mine" | "both" | "neither"} Answer
 * @typedef {{base: Game, mine: Game, theirs: Game, rows: ComparedRow[], clashes: Clash[]}} Comparison
 */

/**
 * A half-entered round or correction. It is stored, so that a reload keeps it.
 * @typedef {object} Draft
 * @property {"enter" | "insert" | "correct"} purpose
 * @property {string} after The key of the round that it follows.
 * @property {number} position
 * @property {string} [key] The round that is corrected, or that this one goes before.
 * @property {Round} [found] The round exactly as it was when its correction began.
 * @property {Round} [original]
 * @property {number} [table]
 * @property {Seating} [seating] Fixed once a round is begun, and chosen here for an earlier round.
 * @property {Upcard} [upcard]
 * @property {Partial<Round>} [play] What is settled of this table's result.
 * @property {Round} [otherPlay] The other table's, in an earlier round.
 * @property {Ask[]} [asks] The counts that the keys ask for in turn.
 * @property {string[]} [typed] The text that was typed for each so far. The last is on the keypad.
 * @property {string} [step] A step that the player chose, in place of the one that follows.
 * @property {boolean} [insisted] Save was tapped with an impossible count.
 * @property {Counting} [counting] Count cards is open.
 * @property {Counting["hands"]} [tappedHands] What Count cards had when it was closed.
 * @property {boolean} [wantsAllKeys] Whether the full keypad was chosen for this round, in place of points only.
 *
 * @typedef {object} Counting What has been tapped and answered in Count cards.
 * @property {number} [by] Who went out.
 * @property {Record<string, string>} hands By seat, spelt as in files.
 * @property {Record<string, string | undefined>} [typed] By seat, the text in a hand's field.
 * @property {number | null} [chosen] The seat whose hand a person chose to fill, or null if they closed the deck.
 * @property {string[]} [melds] How the knocker laid down, once that is known.
 * @property {Record<string, string>} answers By seat, whether an entered count or the cards' is right.
 * @property {string} [slip] Why the last card was not taken.
 *
 * @typedef {{seat: number, what: "deadwood" | "points" | "runs" | "sets"}} Ask
 */

/**
 * @typedef {{tag: string, props: Record<string, any>, children: (View | string)[]}} View
 * @typedef {View | string | number | false | null | undefined} Child
 * @typedef {{status: number} & Record<string, any>} Reply Status 0 means that nothing usable came back.
 */
