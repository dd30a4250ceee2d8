// The documents under /api/. docs/host/front-page.md describes them.

interface Place { system: string; galaxy: number; system_index: number }
interface Pilot extends Partial<Place> { name: string; doing?: string }

interface Status {
  name: string; key: string; browser_client: boolean; password: boolean; private: boolean;
  // A private game leaves out the rest.
  greeting: string; mode: string; mode_title: string; delay_seconds: number;
  pilot_count: number; max_pilots: number; spectator_count: number; max_spectators: number;
  pilots: Pilot[];
}

interface GalaxyEvent extends Place {
  title: string; state: string; progress: number; target: number; units: string; ends: number;
}
interface Leader { name: string; rank: string; points: number; wealth: number }
interface Rating { name: string; rating: number; rounds: number; wins: number }
interface Round {
  time: number; ending: string; winner: string;
  pilots: { name: string; kills: number; deaths: number }[];
}
interface Tie {
  stage: string; cyan: string; gold: string; cyan_wins: number; gold_wins: number;
  outcome: string; winner: string; recordings: string[];
}
interface Cup {
  state: string; format: string; best_of: number; champion: string; ties: Tie[];
  entrants: { name: string; won: number; lost: number }[];
}
interface Recording { name: string; time: number; bytes: number }
interface StarSystem {
  name: string; x: number; y: number; government: string; economy: string; tech_level: number;
}

interface Documents {
  status: Status;
  news: { news: { time: number; text: string }[] };
  events: { events: GalaxyEvent[] };
  leaderboard: { by_rank: Leader[]; by_wealth: Leader[]; ratings: Rating[] };
  cup: { cup: Cup };
  records: { records: { crew: string; ships: number; waves: number; seconds: number }[] };
  results: { results: Round[] };
  recordings: { recordings: Recording[] };
}

interface Section {
  title: string;
  /** The documents that it is drawn from. It is drawn again when one of them changes. */
  needs: (keyof Documents)[];
  /** Only in a universe, or only in a match. */
  only?: 'universe' | 'match';
  wide?: boolean;
  /** Null hides the section. */
  draw(documents: Documents): Node | null;
}
