### Go terms and rules topics. Each name in .names belongs to one entry only.

term-rules = Black and White take turns placing a stone on an empty intersection, Black first in an even game, and stones never move. Stones with no empty point next to their chain are captured, and a ko may not be retaken at once. Play ends when both pass, and the side that controls more of the board, counting komi, wins.
    .names = rules, rules of go, go rules, how to play, how to play go, basics, go, weiqi, baduk

term-scoring = At the end, dead stones come off the board. Area scoring counts your stones on the board plus the empty points you surround; territory scoring counts those empty points plus your prisoners. White adds komi, and the higher total wins.
    .names = scoring, counting, score, how to count, do i win, do you win, to win

term-passing = Passing means giving up your turn without placing a stone. Pass when no move gains you anything. Two passes in a row end play, and the game is counted.
    .names = pass, passing, passes, end of the game, game end, game over, game ends

term-capture = When you fill the last liberty of an opposing stone or chain, you capture it and take it off the board. The whole chain goes at once.
    .names = capture, captures, capturing, prisoner, prisoners

term-liberty = A liberty is an empty point directly next to a stone along a line; diagonals do not count. Connected stones share their liberties, and are captured when they have none left.
    .names = liberty, liberties

term-suicide = Suicide is a move that leaves your own stone or chain with no liberties and captures nothing. Chinese and Japanese rules forbid it. A move that captures is not suicide, because the captured stones come off first.
    .names = suicide, self-capture, suicide rule

term-ko = A ko is a shape in which the two sides could capture and recapture a single stone forever. So after one side takes the ko, the other may not take it back on the very next move.
    .names = ko, kos, ko rule, ko fight

term-superko = Superko is a rule that forbids a move which repeats an earlier position of the whole board. It stops long cycles, such as triple ko, that the simple ko rule allows. Japanese rules do not use it.
    .names = superko, super ko, positional superko

term-komi = Komi is the points White receives to make up for Black moving first. It is usually 7.5 under Chinese rules and 6.5 under Japanese rules. The half point prevents a tie.
    .names = komi, compensation points

term-handicap = In a handicap game the weaker player takes Black and starts with extra stones on the board, and then White moves first. On the full board, one stone makes up for about one rank.
    .names = handicap, handicaps, handicap stones, handicap game

term-chinese-rules = Chinese rules count area: your living stones plus the empty points you surround. Prisoners are not counted, and komi is usually 7.5. Once the neutral points are filled, an extra safety move in your own territory costs nothing.
    .names = chinese rules, chinese scoring, area scoring, area counting

term-japanese-rules = Japanese rules count territory: the empty points you surround plus your prisoners, including dead stones. Komi is usually 6.5. A needless move inside your own territory costs a point.
    .names = japanese rules, japanese scoring, territory scoring, territory counting

term-dead-stones = Dead stones are still on the board but cannot escape capture. At the end they are removed without playing the capture out. If the players disagree, the question is usually settled by playing on.
    .names = dead stones, dead stone, dead group, dead groups, dead

term-ranks = Beginners start at about 30 to 20 kyu, and the number falls as they improve, down to 1 kyu. Next comes 1 dan, and from there the number rises. Professional dan ranks are a separate, much stronger scale.
    .names = rank, ranks, ranking, kyu, dan, kyu and dan, shodan, ddk, sdk

term-resignation = To resign is to end the game by admitting defeat, without counting. It is a normal and polite way to finish when you see no way to catch up.
    .names = resignation, resign, resigning

term-territory = Territory is the empty points surrounded by your living stones, where the opponent cannot make a living group. It takes fewest stones to surround in a corner, more on a side and most in the centre.
    .names = territory, territories

term-group = Stones of one colour that touch along the lines form a chain, which is captured as a whole. A group is one or more chains that lie close together and work as a unit.
    .names = group, groups, chain, chains, string, dragon

term-atari = A stone or chain is in atari when it has only one liberty left. Unless its owner saves it, the opponent can capture it by playing there.
    .names = atari, ataris

term-double-atari = A double atari is one move that puts two separate chains in atari. Usually only one of them can be saved.
    .names = double atari

term-eye = An eye is an empty point, or a small space, enclosed by one group. A group with two separate real eyes cannot be captured, because the opponent can never fill both at once.
    .names = eye, eyes, two eyes, real eye, eye space

term-false-eye = A false eye looks like an eye, but the stones around it are not securely connected. The opponent can put some of them in atari, so that you must fill the point or lose them. It does not count towards two eyes.
    .names = false eye, false eyes, fake eye

term-life-and-death = A group is alive if the opponent cannot capture it, usually because it can make two eyes, and dead if it cannot avoid capture. It is unsettled if the result depends on who plays first.
    .names = life and death, alive, living group, life, unsettled

term-seki = In a seki, black and white groups live side by side without two eyes each. Whoever fills a shared liberty would be the one captured, so both leave it alone.
    .names = seki, mutual life

term-ladder = A ladder chases stones with one atari after another, in a zigzag, until they run out of room and are captured. An opposing stone in its path can break it, so read it out before you start.
    .names = ladder, ladders, shicho, ladder breaker

term-net = A net traps stones by loosely blocking their ways out, rather than by giving atari. They still have liberties, but cannot escape.
    .names = net, nets, geta

term-snapback = In a snapback you offer one stone, and the chain that captures it is left with a single liberty. You then play on the same point again and take that whole chain. It is not a ko, because you take back more than one stone.
    .names = snapback, snapbacks, snap back, uttegaeshi

term-sente = A move is sente if the opponent needs to answer it, so you keep the initiative. Having sente means being free to choose where to play next.
    .names = sente, initiative, sente and gote

term-gote = A move is gote if the opponent need not answer it. It may still be big, but it lets them choose where to play next.
    .names = gote

term-tenuki = To tenuki is to play somewhere else instead of answering the last move. It is right when the other place is worth more than what you stand to lose here.
    .names = tenuki, playing elsewhere

term-joseki = A joseki is a standard sequence, usually in a corner, whose result is considered fair for both sides. It is only fair locally: the rest of the board decides which one is a good choice.
    .names = joseki, josekis, jungsuk, dingshi

term-fuseki = Fuseki is the opening, when both sides spread out and sketch their areas. Play usually starts in the corners, then moves to the sides and the centre.
    .names = fuseki, opening, openings

term-middle-game = The middle game follows the opening. Both sides attack, defend, invade and reduce until the groups and territories are mostly settled.
    .names = middle game, middlegame, midgame, chuban

term-tesuji = A tesuji is a clever move that gets the most out of a local position, for example by capturing, connecting or saving stones. The same ones come up again and again, so they are worth learning.
    .names = tesuji, tesujis

term-tsumego = A tsumego is a Go problem, usually about making a group live or killing it. Solving them in your head trains you to read ahead.
    .names = tsumego, tsumegos, go problem, go problems, life and death problem

term-hane = A hane bends around an opposing stone that touches yours: you play diagonally from your stone and next to theirs. It blocks their way, but can leave a cutting point.
    .names = hane, hanes, bend

term-peep = A peep is a move next to a cutting point that threatens to cut. The opponent usually answers by connecting.
    .names = peep, peeps, nozoki

term-cut = A cut is a move that keeps opposing stones from connecting. The two parts must then each look after themselves.
    .names = cut, cuts, cutting, cutting point, kiri

term-connection = A connection joins your stones so that they cannot be cut apart. A solid connection fills the cutting point itself.
    .names = connection, connect, connecting, solid connection, tsugi

term-approach = An approach is a move near a lone opposing corner stone. It stops the opponent from enclosing the corner from that side, and often begins a joseki.
    .names = approach, approaches, approach move, kakari

term-enclosure = An enclosure adds a second stone to your own corner stone. It makes the corner harder to take from you and gives a base for extending along the sides.
    .names = enclosure, enclosures, corner enclosure, shimari

term-pincer = A pincer attacks an approaching stone from the far side, so that it lies between your stones. It takes away that stone's room to extend along the side.
    .names = pincer, pincers, hasami

term-extension = An extension is a move along the side, a few points from your own stones, usually on the third or fourth line. It makes room for eyes or stakes out territory.
    .names = extension, extensions, hiraki, two-space extension

term-stretch = A stretch adds a stone directly next to your own, in a straight line. It is slow but cannot be cut, and often gains liberties.
    .names = stretch, nobi, solid extension

term-jump = A jump is a move in a straight line from your own stone, leaving a gap, most often of one point. It is a quick and fairly safe way to head for the centre.
    .names = jump, jumps, one-point jump, one-space jump, tobi, ikken tobi

term-diagonal = A diagonal move is played one step diagonally from your own stone. If both points between the stones are empty, you can answer a move on one by connecting on the other.
    .names = diagonal, diagonal move, kosumi

term-knights-move = A knight's move is two points along and one across from your own stone; a large knight's move is three and one. It is fast, but can sometimes be cut.
    .names = knight's move, knights move, knight move, keima, large knight's move, ogeima

term-attachment = An attachment is a stone played directly against an opposing stone, touching none of your own. It tends to make both sides stronger, so it is used more for defence than for attack.
    .names = attachment, attachments, attach, contact play, tsuke

term-invasion = An invasion is a move deep inside the opponent's area, to stop it from becoming territory. The invading stone usually has to live there or run out.
    .names = invasion, invasions, invade, uchikomi

term-reduction = A reduction shrinks the opponent's area from its edge, while keeping a way back to safety. It takes away less than a successful invasion, at less risk.
    .names = reduction, reductions, reduce, keshi

term-three-three = The 3-3 point is on the third line from both edges of a corner. A stone there aims at corner territory. Invading there under a star point stone usually takes the corner and gives the opponent strength outside.
    .names = 3-3, 3-3 point, 3-3 invasion, three-three, san-san, sansan, san san

term-three-four = The 3-4 point is on the third line from one edge of a corner and the fourth from the other. It leans towards territory, and is often followed by an enclosure.
    .names = 3-4, 3-4 point, komoku

term-star-point = Star points are the dots marked on the board, nine of them on the full board, where handicap stones go. In the opening the name usually means the 4-4 point, which develops quickly but leaves the corner open to invasion.
    .names = star point, star points, hoshi, 4-4, 4-4 point

term-tengen = Tengen is the point at the very centre of the board.
    .names = tengen, centre point, center point

term-empty-triangle = An empty triangle is three of your stones in an L, with the fourth point of the square empty. It is usually poor shape: in the open it has seven liberties, where three stones in a row have eight.
    .names = empty triangle, empty triangles, akisankaku

term-tigers-mouth = A tiger's mouth is an empty point with your stones on three sides. A lone opposing stone played there is in atari at once, so the shape protects against a cut.
    .names = tiger's mouth, tigers mouth, tiger mouth, hanging connection

term-bamboo-joint = A bamboo joint is two parallel pairs of stones with two empty points between them. If the opponent plays on one, you connect on the other, so it is safe unless you are short of liberties.
    .names = bamboo joint, bamboo joints, bamboo, takefu

term-thickness = Thickness is a strong position that faces outwards and has little to fear from attack. It is usually better used to back up your fights than to surround territory close by.
    .names = thickness, thick, wall, influence, atsumi

term-moyo = A moyo is a large, loosely outlined area that may become territory. It is not territory yet, because the opponent can still invade or reduce it.
    .names = moyo, moyos, framework, frameworks

term-aji = Aji, Japanese for taste, is the possibilities that linger in a position. A weakness or a dead stone that does nothing now may become useful when other stones arrive nearby.
    .names = aji, bad aji

term-miai = Two points are miai when either serves you about equally well. If the opponent takes one, you take the other, so there is no hurry to play there.
    .names = miai

term-dame = Dame are neutral points between living black and white groups, which are nobody's territory. Filling one scores nothing under Japanese rules, but counts as a point under Chinese rules.
    .names = dame, neutral point, neutral points

term-endgame = The endgame is the last stage, when the groups are mostly settled and the borders are finished off. As a guide, play the moves that must be answered first, then the biggest of the rest.
    .names = endgame, end game, yose

term-ko-threat = A ko threat is a move that threatens something, played when you may not retake a ko. If the opponent answers it, you can take the ko back. If they end the ko instead, you carry out the threat.
    .names = ko threat, ko threats

term-capturing-race = In a capturing race, neighbouring black and white groups can each live only by taking the other. Liberties, eyes and whose turn it is decide it, and it can also end in seki or ko. Usually you should fill the outside liberties first.
    .names = capturing race, capturing races, capture race, semeai, liberty race

term-nakade = Nakade is playing inside a group's one big eye so that it cannot be divided into two. For example, a group whose only eye space is three points in a row dies if the opponent plays the middle one.
    .names = nakade, dead shape, killing shape

term-vital-point = A vital point is the one that decides a shape, often whether a group lives or dies. The point your opponent most wants is often your best move too.
    .names = vital point, vital points, key point, kyusho

term-throw-in = A throw-in is a stone played where it can be captured at once, on purpose. The sacrifice takes away a liberty or makes an eye false.
    .names = throw-in, throw in, throw-ins, horikomi

term-shoulder-hit = A shoulder hit is played diagonally next to an opposing stone, one line nearer the centre. It keeps that stone low, and is a common way to reduce a framework.
    .names = shoulder hit, shoulder hits, katatsuki

term-monkey-jump = A monkey jump is a large knight's move from the second line to the first, sliding into the opponent's territory. It is a big endgame move and is usually hard to cut off.
    .names = monkey jump, monkey jumps, saru-suberi, sarusuberi

term-sabaki = Sabaki is handling weak stones lightly and flexibly where the opponent is strong. It often uses attachments and gives up some stones to settle the rest.
    .names = sabaki

term-byo-yomi = Byo-yomi is overtime after your main time runs out. In the common form you have several periods of, say, 30 seconds: move within one and it starts afresh, overrun it and it is spent. When the last is spent, you lose on time.
    .names = byo-yomi, byoyomi, byo yomi, overtime

term-marks = On my boards a ring marks the last move, triangles mark the stones that I am speaking of, and letters mark moves that I suggest. Numbers give the order of a sequence, and small squares show territory. The figures below the board count each side's captures.
    .names = circle, ring, triangle, triangles, squares, letters, marks, markers
term-sgf = SGF, or Smart Game Format, is the usual file format for Go records. It holds the moves, and can hold variations and comments too.
    .names = sgf, sgf file, kifu, game record
