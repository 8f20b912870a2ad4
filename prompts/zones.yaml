# Names for time zones beyond those of the zones' own cities and of countries with one zone. Lower case, no accents.
# An abbreviation stands for its region, so it follows daylight saving. CST and IST are left out as ambiguous.
UTC: utc, gmt
Asia/Shanghai: china, beijing, peking, shenzhen, guangzhou, chengdu, wuhan, hangzhou, nanjing, tianjin, xi'an, xian, suzhou, qingdao, 中国, 北京, 深圳, 广州, 成都, 重庆, 武汉, 杭州, 南京, 天津, 西安, 苏州, 青岛, 长沙, 郑州, 沈阳, 大连, 厦门, 福州, 济南, 合肥, 昆明, 哈尔滨, 长春, 南昌, 南宁, 贵阳, 太原, 石家庄, 兰州, 宁波, 无锡
Asia/Hong_Kong: 香港
Asia/Macau: 澳门
Asia/Taipei: kaohsiung, taichung, 台湾, 高雄, 台中
Asia/Tokyo: jst, osaka, kyoto, nagoya, yokohama, sapporo, fukuoka, kobe, 大阪, 京都
Asia/Seoul: kst, korea, busan, incheon, 釜山
Asia/Kolkata: india, delhi, new delhi, mumbai, bangalore, bengaluru, chennai, hyderabad, pune
Asia/Ho_Chi_Minh: hanoi
Asia/Dubai: abu dhabi
Asia/Jerusalem: tel aviv
Europe/London: uk, britain, england, scotland, wales, bst, manchester, edinburgh, glasgow
Europe/Paris: cet, cest, lyon, marseille, toulouse, grenoble
Europe/Berlin: germany, munich, hamburg, frankfurt, cologne, stuttgart, leipzig, 德国, 慕尼黑
Europe/Madrid: spain, barcelona, seville
Europe/Lisbon: portugal, porto
Europe/Rome: milan, naples, turin
Europe/Zurich: geneva, bern, basel
Europe/Amsterdam: holland, rotterdam, utrecht
Europe/Warsaw: krakow, wroclaw
Europe/Athens: eet, eest
Europe/Moscow: msk, petersburg, kazan
Europe/Kyiv: ukraine, kharkiv, lviv, odesa
Europe/Istanbul: turkey, ankara
America/New_York: est, edt, eastern, nyc, boston, washington dc, philadelphia, miami, atlanta, pittsburgh, 美东, 波士顿
America/Toronto: ottawa, quebec
America/Chicago: cdt, houston, dallas, austin, minneapolis, new orleans, st louis
America/Denver: mst, mdt, salt lake city
America/Los_Angeles: pst, pdt, california, san francisco, seattle, san diego, las vegas, 美西, 旧金山, 西雅图
America/Edmonton: calgary
America/Sao_Paulo: rio de janeiro, brasilia
Africa/Johannesburg: cape town
Australia/Sydney: aest, aedt
Pacific/Auckland: new zealand, wellington, christchurch, 新西兰
