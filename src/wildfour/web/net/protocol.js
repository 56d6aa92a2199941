// Generated from wildfour.protocol by `python -m wildfour.protocol.typescript`. Do not edit.
// Only the type checker reads this file. docs/protocol.md specifies the messages.

/**
 * @typedef {"accept"
 *   | "catch"
 *   | "challenge"
 *   | "color"
 *   | "draw"
 *   | "pass"
 *   | "play"
 *   | "uno"
 * } ActionKind
 */

/**
 * @typedef {"drawn"
 *   | "multiple"
 *   | "naming"
 *   | "over"
 *   | "penalty"
 *   | "turn"
 * } Phase
 */

/**
 * @typedef {"easy"
 *   | "hard"
 *   | "medium"
 * } BotLevel
 */

/**
 * @typedef {"fast"
 *   | "normal"
 *   | "slow"
 * } BotSpeed
 */

/**
 * @typedef {"hello"
 *   | "laugh"
 *   | "nice"
 *   | "oops"
 *   | "thanks"
 *   | "wow"
 * } EmoteName
 */

/**
 * @typedef {"lobby"
 *   | "match_over"
 *   | "playing"
 *   | "round_over"
 * } Stage
 */

/**
 * @typedef {"absent"
 *   | "approval"
 *   | "chosen"
 *   | "full"
 *   | "late"
 * } WatchReason
 */

/**
 * @typedef {"absence"
 *   | "host"
 * } PauseReason
 */

/**
 * @typedef {"accept"
 *   | "accept_or_challenge"
 *   | "continue_multiple"
 *   | "deflect_accept_or_challenge"
 *   | "deflect_or_accept"
 *   | "draw"
 *   | "jump_in"
 *   | "must_play_drawn"
 *   | "name_color"
 *   | "pass"
 *   | "pass_drawn"
 *   | "play"
 *   | "play_drawn"
 *   | "play_or_draw"
 *   | "stack_accept_or_challenge"
 *   | "stack_deflect_accept_or_challenge"
 *   | "stack_deflect_or_accept"
 *   | "stack_or_accept"
 * } PromptCode
 */

/**
 * @typedef {RoundStartedEvent
 *   | DealtEvent
 *   | PutBackEvent
 *   | TurnedUpEvent
 *   | ColorNamedEvent
 *   | PlayedEvent
 *   | DrewEvent
 *   | PassedEvent
 *   | AcceptedEvent
 *   | DeflectedEvent
 *   | ChallengedEvent
 *   | CalledUnoEvent
 *   | CaughtEvent
 *   | SkippedEvent
 *   | ReversedEvent
 *   | SwappedEvent
 *   | RotatedEvent
 *   | ReceivedEvent
 *   | ReshuffledEvent
 *   | LeftWithEvent
 *   | RoundWonEvent
 * } GameEvent
 */

/**
 * @typedef {Welcome
 *   | Rulebook
 *   | Update
 *   | Ack
 *   | Held
 *   | ErrorMessage
 *   | Hint
 *   | Emoted
 *   | Chat
 *   | SeatLink
 * } Message
 */

/**
 * @typedef {Ping
 *   | Join
 *   | Rename
 *   | Sit
 *   | Remove
 *   | MakeHost
 *   | AddBot
 *   | SetLevel
 *   | Configure
 *   | Agree
 *   | Start
 *   | Ready
 *   | Pause
 *   | Rematch
 *   | EndMatch
 *   | Nudge
 *   | Stay
 *   | CreateLink
 *   | MoveSeat
 *   | ClaimSeat
 *   | AnswerClaim
 *   | BeginJump
 *   | Act
 *   | AskHint
 *   | Emote
 *   | Say
 *   | SetChat
 *   | SetBotSpeed
 *   | OrderSeats
 *   | ShuffleSeats
 *   | DealIn
 *   | SetLastRound
 * } ClientRequest
 */

/**
 * @typedef {{
 *   type: "Accepted",
 *   seat: number,
 * }} AcceptedEvent
 */

/**
 * @typedef {{
 *   type: "ack",
 *   id: string,
 *   seq: number,
 * }} Ack
 */

/**
 * @typedef {{
 *   type: "act",
 *   seat: number,
 *   action: string,
 *   moment: number,
 *   id?: string,
 * }} Act
 */

/**
 * @typedef {{
 *   type: "add_bot",
 *   level?: BotLevel,
 *   id?: string,
 * }} AddBot
 */

/**
 * @typedef {{
 *   type: "agree",
 *   revision: number,
 *   agreed?: boolean,
 *   id?: string,
 * }} Agree
 */

/**
 * @typedef {{
 *   code: string,
 *   text: string,
 *   player?: number,
 * }} Alert
 */

/**
 * @typedef {{
 *   type: "answer_claim",
 *   claim: number,
 *   granted: boolean,
 *   id?: string,
 * }} AnswerClaim
 */

/**
 * @typedef {{
 *   type: "ask_hint",
 *   id?: string,
 * }} AskHint
 */

/**
 * @typedef {{
 *   type: "begin_jump",
 *   seat: number,
 *   moment: number,
 *   id?: string,
 * }} BeginJump
 */

/**
 * @typedef {{
 *   type: "CalledUno",
 *   seat: number,
 * }} CalledUnoEvent
 */

/**
 * @typedef {{
 *   label: string,
 *   color: string | null,
 *   face: string,
 *   points: number,
 * }} CardText
 */

/**
 * @typedef {{
 *   type: "Caught",
 *   seat: number,
 *   by: number,
 * }} CaughtEvent
 */

/**
 * @typedef {{
 *   type: "Challenged",
 *   seat: number,
 *   accused: number,
 *   bluff: boolean,
 *   shown: string[] | null,
 * }} ChallengedEvent
 */

/**
 * @typedef {{
 *   type: "chat",
 *   lines: ChatLine[],
 *   catch_up?: boolean,
 * }} Chat
 */

/**
 * @typedef {{
 *   id: number,
 *   player: number,
 *   name: string,
 *   text: string,
 * }} ChatLine
 */

/**
 * @typedef {{
 *   value: string,
 *   title: string,
 *   description: string,
 * }} ChoiceText
 */

/**
 * @typedef {{
 *   id: number,
 *   player: number,
 *   code: string,
 * }} Claim
 */

/**
 * @typedef {{
 *   type: "claim_seat",
 *   player: number | null,
 *   id?: string,
 * }} ClaimSeat
 */

/**
 * @typedef {{
 *   type: "ColorNamed",
 *   seat: number,
 *   color: string,
 * }} ColorNamedEvent
 */

/**
 * @typedef {{
 *   type: "configure",
 *   settings: TableSettings,
 *   id?: string,
 * }} Configure
 */

/**
 * @typedef {{
 *   reason: "away" | "deal" | "timer",
 *   left_ms: number,
 *   total_ms: number,
 * }} Countdown
 */

/**
 * @typedef {{
 *   type: "create_link",
 *   player: number,
 *   id?: string,
 * }} CreateLink
 */

/**
 * @typedef {{
 *   type: "deal_in",
 *   player: number,
 *   dealt_in?: boolean,
 *   id?: string,
 * }} DealIn
 */

/**
 * @typedef {{
 *   type: "Dealt",
 *   seat: number,
 *   count: number,
 *   cards: string[] | null,
 * }} DealtEvent
 */

/**
 * @typedef {{
 *   type: "Deflected",
 *   seat: number,
 *   target: number,
 *   count: number,
 * }} DeflectedEvent
 */

/**
 * @typedef {{
 *   type: "Drew",
 *   seat: number,
 *   count: number,
 *   cards: string[] | null,
 *   reason: "caught" | "penalty" | "turn",
 * }} DrewEvent
 */

/**
 * @typedef {{
 *   type: "emote",
 *   player: number,
 *   emote: EmoteName,
 *   id?: string,
 * }} Emote
 */

/**
 * @typedef {{
 *   type: "emoted",
 *   player: number,
 *   emote: EmoteName,
 * }} Emoted
 */

/**
 * @typedef {{
 *   type: "end_match",
 *   id?: string,
 * }} EndMatch
 */

/**
 * @typedef {{
 *   type: "error",
 *   id: string,
 *   code: string,
 *   message: string,
 *   fatal: boolean,
 * }} ErrorMessage
 */

/**
 * @typedef {{
 *   round: number,
 *   moment: number,
 *   dealer: number,
 *   turn: number,
 *   phase: Phase,
 *   direction: number,
 *   top: string,
 *   color: string | null,
 *   pending: number,
 *   counts: number[],
 *   draw_count: number,
 *   uncalled: number | null,
 *   jump_open: boolean,
 *   scores: number[],
 *   hash: string | null,
 *   hold_ms: number,
 *   countdown: Countdown | null,
 *   result: RoundResult | null,
 *   teams?: number[][],
 *   scoring?: string,
 *   no_calls?: boolean,
 * }} GameSnapshot
 */

/**
 * @typedef {{
 *   name: string,
 *   title: string,
 *   options: string[],
 * }} GroupText
 */

/**
 * @typedef {{
 *   card: string,
 *   why_not: string | null,
 * }} HandCard
 */

/**
 * @typedef {{
 *   type: "held",
 *   id: string,
 *   ms: number,
 * }} Held
 */

/**
 * @typedef {{
 *   type: "hello",
 *   token?: string | null,
 *   since?: number,
 *   protocol?: number,
 *   language?: string | null,
 *   display?: boolean,
 *   deltas?: boolean,
 * }} Hello
 */

/**
 * @typedef {{
 *   type: "hint",
 *   id: string,
 *   moment: number,
 *   option: LegalAction,
 *   chance: number,
 *   text: string,
 *   reason: string,
 *   alternatives: LegalAction[],
 * }} Hint
 */

/**
 * @typedef {{
 *   type: "join",
 *   name: string,
 *   id?: string,
 * }} Join
 */

/**
 * @typedef {{
 *   seats: Player[],
 *   settings: TableSettings,
 *   game: GameSnapshot,
 *   rounds: RoundSummary[],
 *   ranks: number[],
 * }} LastMatch
 */

/**
 * @typedef {{
 *   type: "LeftWith",
 *   seat: number,
 *   cards: string[],
 * }} LeftWithEvent
 */

/**
 * @typedef {{
 *   action: string,
 *   kind: ActionKind,
 *   card: string | null,
 *   color: string | null,
 *   target: number | null,
 *   needs_call: boolean,
 *   continues?: boolean,
 *   followers?: string[],
 *   deflects?: boolean,
 * }} LegalAction
 */

/**
 * @typedef {{
 *   percent: number,
 *   label: string,
 *   text: string,
 * }} LengthEffect
 */

/**
 * @typedef {{
 *   type: "make_host",
 *   player: number,
 *   id?: string,
 * }} MakeHost
 */

/**
 * @typedef {{
 *   id: number,
 *   name: string,
 *   bot: BotLevel | null,
 *   away: boolean,
 * }} MemberSummary
 */

/**
 * @typedef {{
 *   type: "move_seat",
 *   key: string,
 *   id?: string,
 * }} MoveSeat
 */

/**
 * @typedef {{
 *   event: GameEvent,
 *   text: string | null,
 *   stand_in?: boolean,
 * }} NarratedEvent
 */

/**
 * @typedef {{
 *   name?: string,
 *   bots?: BotLevel[],
 *   settings?: TableSettings,
 *   start?: boolean,
 * }} NewTable
 */

/**
 * @typedef {{
 *   type: "nudge",
 *   id?: string,
 * }} Nudge
 */

/**
 * @typedef {{
 *   text: string,
 *   option?: string,
 * }} OptionNote
 */

/**
 * @typedef {{
 *   name: string,
 *   type: "choice" | "integer" | "switch",
 *   title: string,
 *   description: string,
 *   default_description: string,
 *   default: boolean | number | string,
 *   house: boolean,
 *   needs: string | null,
 *   effect: string | null,
 *   minimum?: number,
 *   maximum?: number,
 *   choices?: ChoiceText[],
 *   default_summary?: string,
 * }} OptionText
 */

/**
 * @typedef {{
 *   type: "order_seats",
 *   order: number[],
 *   id?: string,
 * }} OrderSeats
 */

/**
 * @typedef {{
 *   type: "Passed",
 *   seat: number,
 * }} PassedEvent
 */

/**
 * @typedef {{
 *   type: "pause",
 *   paused?: boolean,
 *   id?: string,
 * }} Pause
 */

/**
 * @typedef {{
 *   type: "ping",
 *   id?: string,
 * }} Ping
 */

/**
 * @typedef {{
 *   type: "Played",
 *   seat: number,
 *   card: string,
 *   color: string,
 *   jumped: boolean,
 *   continues?: boolean,
 * }} PlayedEvent
 */

/**
 * @typedef {{
 *   id: number,
 *   name: string,
 *   bot: BotLevel | null,
 *   away: boolean,
 *   stand_in: boolean,
 *   ready: boolean,
 *   watch_reason?: WatchReason,
 *   idle?: boolean,
 *   timed_out?: boolean,
 *   on_scores?: boolean,
 *   unnamed?: boolean,
 *   avatar?: "bear" | "bee" | "cat" | "fox" | "frog" | "lion" | "octopus" | "owl" | "panda" | "penguin" | "rabbit" | "whale",
 *   joining?: boolean,
 *   opening_score?: number,
 * }} Player
 */

/**
 * @typedef {{
 *   name: string,
 *   title: string,
 *   description: string,
 *   rules: string[],
 *   target: number | null,
 *   length?: LengthEffect,
 * }} PresetText
 */

/**
 * @typedef {{
 *   code: PromptCode,
 *   text: string,
 * }} Prompt
 */

/**
 * @typedef {{
 *   type: "PutBack",
 *   card: string,
 * }} PutBackEvent
 */

/**
 * @typedef {{
 *   type: "ready",
 *   id?: string,
 * }} Ready
 */

/**
 * @typedef {{
 *   type: "Received",
 *   seat: number,
 *   count: number,
 *   cards: string[] | null,
 * }} ReceivedEvent
 */

/**
 * @typedef {{
 *   type: "rematch",
 *   id?: string,
 * }} Rematch
 */

/**
 * @typedef {{
 *   type: "remove",
 *   player: number,
 *   id?: string,
 * }} Remove
 */

/**
 * @typedef {{
 *   type: "rename",
 *   player: number,
 *   name: string,
 *   id?: string,
 * }} Rename
 */

/**
 * @typedef {{
 *   game: GameSnapshot,
 *   hands: string[][],
 *   events: NarratedEvent[],
 * }} ReplayFrame
 */

/**
 * @typedef {{
 *   step: number,
 *   seat: number,
 *   played: string,
 *   better: string,
 *   cost: number,
 *   margin: number,
 *   text: string,
 * }} ReplayMistake
 */

/**
 * @typedef {{
 *   chances: number[][],
 *   mistakes: ReplayMistake[],
 * }} ReplayReview
 */

/**
 * @typedef {{
 *   type: "Reshuffled",
 *   count: number,
 * }} ReshuffledEvent
 */

/**
 * @typedef {{
 *   type: "Reversed",
 *   direction: number,
 * }} ReversedEvent
 */

/**
 * @typedef {{
 *   stage: Stage,
 *   seats: Player[],
 *   watchers: Player[],
 *   host: number | null,
 *   settings: TableSettings,
 *   revision: number,
 *   paused: boolean,
 *   cannot_start: string | null,
 *   next_hash: string,
 *   hints: boolean,
 *   owner?: number,
 *   pause_reason?: PauseReason,
 *   deal_warning?: string,
 *   conflict?: OptionNote,
 *   teams?: number[][],
 *   group?: string,
 *   last_round?: boolean,
 *   bot_speed?: BotSpeed,
 *   chat_off?: boolean,
 * }} Room
 */

/**
 * @typedef {{
 *   type: "Rotated",
 *   direction: number,
 * }} RotatedEvent
 */

/**
 * @typedef {{
 *   names: string[],
 *   settings: TableSettings,
 *   frames: ReplayFrame[],
 *   differences?: RuleDifference[],
 * }} RoundReplay
 */

/**
 * @typedef {{
 *   winner: number,
 *   points: number,
 *   hands: string[][],
 *   hand_points: number[],
 *   match_winner: number | null,
 *   secret: string | null,
 *   replay: string | null,
 *   rounds: RoundSummary[],
 *   winners: number[],
 *   score_changes: number[],
 *   ranks: number[],
 *   match_ranks: number[],
 *   match_winners?: number[],
 *   match_text?: string,
 * }} RoundResult
 */

/**
 * @typedef {{
 *   type: "RoundStarted",
 *   dealer: number,
 * }} RoundStartedEvent
 */

/**
 * @typedef {{
 *   round: number,
 *   winner: number,
 *   points: number,
 *   replay: string | null,
 *   partner?: number,
 *   score_changes?: number[],
 * }} RoundSummary
 */

/**
 * @typedef {{
 *   type: "RoundWon",
 *   seat: number,
 *   points: number,
 *   partner?: number,
 *   scoring?: string,
 * }} RoundWonEvent
 */

/**
 * @typedef {{
 *   option: string,
 *   title: string,
 *   description: string,
 * }} RuleDifference
 */

/**
 * @typedef {{
 *   type: "rulebook",
 *   sections: RulebookSection[],
 *   target_text: string,
 *   targets: TargetChoice[],
 *   max_target: number,
 *   preset?: string,
 *   differences?: RuleDifference[],
 * }} Rulebook
 */

/**
 * @typedef {{
 *   heading: string,
 *   paragraphs: string[],
 * }} RulebookSection
 */

/**
 * @typedef {{
 *   type: "say",
 *   player: number,
 *   text: string,
 *   id?: string,
 * }} Say
 */

/**
 * @typedef {{
 *   type: "seat_link",
 *   id: string,
 *   player: number,
 *   key: string,
 *   link: string | null,
 * }} SeatLink
 */

/**
 * @typedef {{
 *   seat: number | null,
 *   events: NarratedEvent[],
 *   hand: HandCard[],
 *   legal: LegalAction[],
 *   bluff_warning: string | null,
 *   automatic: boolean,
 *   challenge_tip: string | null,
 *   prompt?: Prompt,
 * }} SeatView
 */

/**
 * @typedef {{
 *   type: "set_bot_speed",
 *   speed: BotSpeed,
 *   id?: string,
 * }} SetBotSpeed
 */

/**
 * @typedef {{
 *   type: "set_chat",
 *   enabled: boolean,
 *   id?: string,
 * }} SetChat
 */

/**
 * @typedef {{
 *   type: "set_last_round",
 *   seconds: number | null,
 *   id?: string,
 * }} SetLastRound
 */

/**
 * @typedef {{
 *   type: "set_level",
 *   player: number,
 *   level: BotLevel,
 *   id?: string,
 * }} SetLevel
 */

/**
 * @typedef {{
 *   type: "shuffle_seats",
 *   id?: string,
 * }} ShuffleSeats
 */

/**
 * @typedef {{
 *   type: "sit",
 *   player: number,
 *   seated?: boolean,
 *   id?: string,
 * }} Sit
 */

/**
 * @typedef {{
 *   type: "Skipped",
 *   seat: number,
 * }} SkippedEvent
 */

/**
 * @typedef {{
 *   type: "start",
 *   id?: string,
 * }} Start
 */

/**
 * @typedef {{
 *   type: "stay",
 *   id?: string,
 * }} Stay
 */

/**
 * @typedef {{
 *   type: "Swapped",
 *   seat: number,
 *   other: number,
 * }} SwappedEvent
 */

/**
 * @typedef {{
 *   name: string,
 *   title: string,
 *   on: string,
 *   off: string,
 *   house: boolean,
 *   needs: string | null,
 *   effect: string | null,
 * }} SwitchText
 */

/**
 * @typedef {{
 *   rules: string[],
 *   target: number | null,
 *   timer: number | null,
 * }} TableSettings
 */

/**
 * @typedef {{
 *   stage: Stage,
 *   seats: MemberSummary[],
 *   watchers: MemberSummary[],
 * }} TableSummary
 */

/**
 * @typedef {{
 *   target: number | null,
 *   title: string,
 * }} TargetChoice
 */

/**
 * @typedef {{
 *   switches: SwitchText[],
 *   cards: Record<string, CardText>,
 *   colors: Record<string, string>,
 *   emotes: Record<string, string>,
 *   options: OptionText[],
 *   groups: GroupText[],
 *   presets: PresetText[],
 *   lengths: Record<string, LengthEffect>,
 * }} Texts
 */

/**
 * @typedef {{
 *   type: "TurnedUp",
 *   card: string,
 *   color: string | null,
 * }} TurnedUpEvent
 */

/**
 * @typedef {{
 *   welcome: Welcome,
 *   rulebook: Rulebook,
 *   update: Update,
 *   steps: TutorialStep[],
 * }} Tutorial
 */

/**
 * @typedef {{
 *   action: string,
 *   instruction: string | null,
 *   update: Update,
 * }} TutorialStep
 */

/**
 * @typedef {{
 *   type: "update",
 *   seq: number,
 *   you: number[],
 *   room: Room,
 *   game: GameSnapshot | null,
 *   views: SeatView[],
 *   notices: string[],
 *   catch_up: boolean,
 *   alerts?: Alert[],
 *   claims?: Claim[],
 *   nudge_ms?: number,
 *   last_match?: LastMatch,
 *   rounds?: RoundSummary[],
 *   changes?: OptionNote[],
 *   last_round_ms?: number,
 * }} Update
 */

/**
 * @typedef {{
 *   type: "welcome",
 *   protocol: number,
 *   token: string,
 *   texts: Texts,
 *   link: string | null,
 *   shared: boolean,
 *   revoked: Alert | null,
 *   layouts?: Record<string, string[]>,
 * }} Welcome
 */

export {};
