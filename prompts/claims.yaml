# The words by which a text asserts something about a game, as regular expressions on lower-case text.
# English patterns match whole words. A model's text may use a topic only as the plain wording does.

sides:
  you: ["your|you're|you", "你|您"]
  me: ["my|i'm|me|i(?! (?:think|see|know|suggest|recommend|believe|would|like|can't|have no)|'d)", "我(?!看|觉得|认为|建议|推荐|知道|们)"]
  opponent: ["(?:your |the )?opponent(?:'s)?", "对方|对手"]
  black: ["black(?:'s)?", "黑"]
  white: ["white(?:'s)?", "白"]

negation: ["not|no|never|cannot|\\w+n't|without|hardly|nothing|neither|fails? to", "不(?!错|过|理|应|到|如)|没|未(?!定)|无法|并非"]
condition:
  - "if|unless|ignor\\w+|could|would|might|may|can|threat\\w*|next|better|bigger|instead|otherwise|should"
  - "如果|不理|不应|否则|要是|若|下一手|威胁|可以|可能|更好|更大|应该|本该"

# Topics whose claims are about particular stones or a particular side.
topics:
  ahead: ["leads?(?! to)|leading|ahead|winning(?! is| chance)|wins?(?! rate)|won|advantage|favou?rs?|the edge|upper hand|in front|up by", "领先|优势|占优|获胜|赢"]
  behind: ["behind|trail\\w*|losing|lost the game|down by|disadvantage", "落后|劣势|不利|输"]
  even: ["is even|even game|evenly|level|balanced|tied?|draw|close game|neck and neck", "两分|均势|持平|和棋"]
  chance: ["chances? (?:of winning|to win)|winning chances?|chances?|win rate|odds|probability", "胜率|胜算"]
  risk: ["chances? (?:of losing|to lose)|losing chances?", "输棋的"]
  capture: ["captur\\w+|takes?(?: \\w+){0,2} (?:off|stones?)|took|taken|remov\\w+|prisoners?", "提(?!醒|示|供|高|前|劫)|吃掉|吃"]
  death: ["kill\\w*|dead|die[sd]?|dying|death|doomed|lost|destroy\\w*", "死(?!活)|杀|吃住"]
  life: ["alive|lives?|living|life|sav(?:es?|ed|ing)|rescu\\w+|safe\\w*|surviv\\w+", "(?<!死|灵|生)活|安全|安定|救"]
  unsettled: ["unsettled|undecided|uncertain|in the balance", "未定"]
  attack: ["attack\\w*|pressur\\w+|chas\\w+|harass\\w*", "攻|压力"]
  support: ["strengthen\\w*|support\\w*|defen[ds]\\w*|protect\\w*|reinforc\\w+|shores? up", "补强|接应|防守|保护|加固"]
  territory: ["territory|territories", "的空(?!旷)|地盘|实地|围空"]

# Topics that only have to agree in the move that they are said of.
words:
  best: ["best|nothing better|optimal|perfect|strongest", "最佳|首选|最好|最强|最合适"]
  good: ["good|great|excellent|nice|fine|sound|brilliant|well played|strong move|solid move|right move", "好棋|妙|不错|漂亮|精彩|正确|都可以下"]
  bad: ["mistakes?|blunders?|slip|errors?|bad|poor|wrong|inaccura\\w+|costs?|costing|costly|loses", "失误|恶手|问题手|缓手|错(?<!不错)|亏|损"]
  better: ["better|bigger|instead|should have|prefer\\w*", "更好|更大|应该下|不如"]
  worse: ["worse", "要亏"]
  sente: ["sente|needs? an answer|must (?:be )?answer\\w*|forc(?:es|ing)|initiative", "先手|必须应"]
  gote: ["gote|needs no answer", "后手|不必应"]
  atari: ["ataris?", "打吃|叫吃"]
  self-atari: ["self-atari", "自紧气"]
  double: ["double", "双(?!方)"]
  ko: ["ko", "劫"]
  seki: ["seki", "双活|共活"]
  ladder: ["ladders?", "征"]
  net: ["net", "枷"]
  cut: ["cut\\w*|split\\w*|separat\\w+", "(?<!判)断|分开"]
  connection: ["connect\\w*|links?|linking|join\\w*", "粘|连(?!续)"]
  hane: ["hane", "扳"]
  peep: ["peep\\w*", "刺"]
  wedge: ["wedg\\w+", "挖"]
  block: ["block\\w*", "挡"]
  triangle: ["triangle", "三角|愚形"]
  attachment: ["attach\\w*|touch\\w*", "(?<!可)靠|碰"]
  approach: ["approach\\w*", "挂"]
  enclosure: ["enclos\\w+", "守角|守.{2}角"]
  pincer: ["pincer\\w*", "夹"]
  extension: ["exten[ds]\\w*|stretch\\w*", "拆|长出"]
  jump: ["jump\\w*", "跳"]
  knight: ["knight\\w*|keima", "飞"]
  diagonal: ["diagonal\\w*", "尖"]
  shoulder: ["shoulder", "肩"]
  invasion: ["inva[ds]\\w+", "打入|点三三"]
  reduction: ["reduc\\w+|shrink\\w*", "消"]
  elsewhere: ["tenuki|elsewhere", "脱先"]
  pass: ["pass(?:es|ed|ing)?", "停一手"]
  eye: ["eyes?", "眼(?!下)"]
  liberty: ["libert\\w+", "气"]
  influence: ["influence|thick\\w*|moyo|framework|control\\w*|dominat\\w+|wall", "外势|厚|模样|控制"]
  trap: ["trap\\w*|surround\\w*|catch\\w*|caught|snapback", "包围|倒扑"]
  escape: ["escap\\w+|runs?|running|flee\\w*|pulls?", "逃"]
  weak: ["weak\\w*|vulnerab\\w+|danger\\w*|risk\\w*", "弱|薄|危险"]
  sure: ["certain\\w*|definite\\w*|guarantee\\w*|settled|final", "肯定|必胜|一定|定型"]
  likewise: ["so (?:does|do|is|are)|as (?:does|is)|same goes", "也是如此|也一样"]
  resign: ["resign\\w*|game is over|checkmate", "认输"]
  proof: ["pro(?:of|ved|ven)", "算清|证明"]
  opening: ["opening|fuseki", "布局|开局"]
  middle-game: ["middle[ -]?game", "中盘"]
  endgame: ["end[ -]?game|yose", "官子"]
  upper-left: ["(?:upper|top)[ -]left", "左上"]
  upper-right: ["(?:upper|top)[ -]right", "右上"]
  lower-left: ["(?:lower|bottom)[ -]left", "左下"]
  lower-right: ["(?:lower|bottom)[ -]right", "右下"]
  top: ["top|upper side", "上边|上方"]
  bottom: ["bottom|lower side", "下边|下方"]
  left: ["(?:the|your|my) left|left side", "左边|左侧"]
  right: ["(?:on|to|at) the right|right side", "右边|右侧"]
  centre: ["cent(?:re|er|ral)|middle", "中腹|中央|中间"]
  corner: ["corners?", "角"]

# A clause that speaks of the game may use only words of the plain wording, words above, and these, which assert
# nothing. So an unforeseen way to say something false is rejected too. Chinese goes by single characters.
subjects: ["it|it's|its|they|them|this|that|stones?|groups?|moves?|position|game|board|points?", "棋|子|手|目|局|它|这|那"]
harmless:
  - >-
    a|about|actually|adds?|after|again|ah|all|almost|already|also|although|an|and|another|answer\w*|any|approximately|are
    |areas?|around|as|at|away|be|because|been|before|being|biggest|bit|board|book|both|branch|but|by|called|careful|chang\w+
    |choice\w*|choos\w+|close|comes?|consider\w*|count|current\w*|diagram|did|difference|do|does|doing|due|each|easiest|easy
    |either|empty|estimate\w*|even|fight\w*|first|follow\w*|for|from|game|gets?|giv\w+|go|goes|going|got|groups?|guess\w*
    |had|has|have|heads|helps?|here|here's|hmm|holds?|how|however|ideas?|in|into|is|it|it's|its|itself|joseki|just|keep\w*
    |key|known|large\w*|last|later|leav\w+|let's|lies?|like|likely|line|little|local\w*|look\w*|made|main|mak\w+|many|means?
    |meanwhile|moment|more|most|mostly|moves?|much|named|near|nearby|nearly|need\w*|note|notice|now|of|off|oh|okay|on|once|only
    |onto|oops|open|options?|or|ouch|other|out|over|overall|own|part|pattern|perhaps|pick|place\w*|play\w*|plus|points?
    |position|possib\w+|present|puts?|putting|quite|rather|really|remain\w*|repl\w+|respon\w+|rough\w*|same|say|see|seems?
    |sequence|shape|show\w*|side|simple|simply|since|sits?|small|so|some|something|spot|stands?|standing|start\w*|stays?|still
    |stones?|strong|such|suggest\w*|suits?|than|that|that's|the|their|them|then|there|there's|these|they|things?|think|this
    |those|though|time|to|too|try|turn|unanswered|unfortunately|up|value|very|was|watch|way|we|well|were|what|when|where|which
    |along|against|claims?|clear|early|ends?|ending|leans?|takes?|taking|wide|while|who|why|will|with|worth|yet
  - "[的了是在有和与也还都就而但且又再很较更最些个一这那此它其之于从把被对给让用以为因所着过到来去上下里处边面方前后时现目当如同样约大概左右致估计看起觉得认议推荐考虑选择试走手步棋子块局盘势形况点价值差别出入能会要需应该正好顺便接继续然虽只仅已经仍依旧啊呀呢吧哦嗯呵哈惜注意小心示图中第书定式变化种见开始次颗算说明两地却失落唯住]"
