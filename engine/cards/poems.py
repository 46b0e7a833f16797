"""The Ogura Hyakunin Isshu. The romaji follows today's reading, and the English is model-written."""

from typing import NamedTuple


class Poem(NamedTuple):
    number: int
    poet: str
    japanese: str
    romaji: str
    english: str  # two lines


# Each poem: number and poet, Japanese, romaji, then the English.
_TEXT = """
1 Emperor Tenji
秋の田の かりほの庵の 苫をあらみ わが衣手は 露にぬれつつ
aki no ta no / kariho no io no / toma o arami / waga koromode wa / tsuyu ni nuretsutsu
I keep watch over the autumn rice from a makeshift hut.
Its matting is so loose that my sleeves never dry of dew.

2 Empress Jitō
春過ぎて 夏来にけらし 白妙の 衣干すてふ 天の香具山
haru sugite / natsu kinikerashi / shirotae no / koromo hosu chō / ama no Kaguyama
So spring is over, and this must be summer:
white robes are out to air, they say, on heaven's own Mount Kagu.

3 Kakinomoto no Hitomaro
あしびきの 山鳥の尾の しだり尾の ながながし夜を ひとりかも寝む
ashibiki no / yamadori no o no / shidario no / naganagashi yo o / hitori ka mo nen
The hill pheasant drags a tail that goes on and on,
and so will this night. Am I to sleep through it by myself?

4 Yamabe no Akahito
田子の浦に うち出でて見れば 白妙の 富士の高嶺に 雪は降りつつ
Tago no ura ni / uchiidete mireba / shirotae no / Fuji no takane ni / yuki wa furitsutsu
The path opens on Tago Bay, and I look up.
Fuji's summit is white as cloth, and more snow is coming down.

5 Sarumaru Dayū
奥山に 紅葉踏み分け 鳴く鹿の 声聞く時ぞ 秋は悲しき
okuyama ni / momiji fumiwake / naku shika no / koe kiku toki zo / aki wa kanashiki
Far back in the hills a stag wades through red leaves, calling.
It is when I hear him that autumn hurts.

6 Ōtomo no Yakamochi
かささぎの 渡せる橋に 置く霜の 白きを見れば 夜ぞ更けにける
kasasagi no / wataseru hashi ni / oku shimo no / shiroki o mireba / yo zo fukenikeru
Frost has settled on the bridge the magpies made.
By its whiteness I can tell how late the night has grown.

7 Abe no Nakamaro
天の原 ふりさけ見れば 春日なる 三笠の山に 出でし月かも
ama no hara / furisake mireba / Kasuga naru / Mikasa no yama ni / ideshi tsuki kamo
I tip back my head to the whole field of the sky.
That very moon used to come up over Mikasa, at home in Kasuga.

8 Kisen
わが庵は 都のたつみ しかぞ住む 世をうぢ山と 人はいふなり
waga io wa / miyako no tatsumi / shika zo sumu / yo o Ujiyama to / hito wa iu nari
I get along well enough in my hut southeast of the city,
though I hear they call Mount Uji the hill of the world-weary.

9 Ono no Komachi
花の色は 移りにけりな いたづらに わが身世にふる ながめせしまに
hana no iro wa / utsurinikeri na / itazura ni / waga mi yo ni furu / nagame seshi ma ni
Look, the colour has drained from the blossom, all for nothing,
while I stared out at the long rain and my own years went by.

10 Semimaru
これやこの 行くも帰るも 別れては 知るも知らぬも 逢坂の関
kore ya kono / yuku mo kaeru mo / wakarete wa / shiru mo shiranu mo / Ōsaka no seki
So here it is: where the outbound and the homebound part,
where friend and stranger cross again, the gate on Meeting Hill.

11 Ono no Takamura
わたの原 八十島かけて 漕ぎ出でぬと 人には告げよ 海人の釣舟
wata no hara / yasoshima kakete / kogiidenu to / hito ni wa tsugeyo / ama no tsuribune
You in the fishing boats, take word to those at home:
he has put out on the open sea, bound for the eighty islands.

12 Henjō
天つ風 雲の通ひ路 吹きとぢよ をとめの姿 しばしとどめむ
amatsukaze / kumo no kayoiji / fukitojiyo / otome no sugata / shibashi todomen
Wind up there, slam shut the road between the clouds.
I want these dancing girls kept down here a little longer.

13 Emperor Yōzei
筑波嶺の 峰より落つる みなの川 恋ぞつもりて 淵となりぬる
Tsukubane no / mine yori otsuru / Minanogawa / koi zo tsumorite / fuchi to narinuru
The Mina starts as a trickle off the top of Tsukuba.
My love has gathered the same way, and now I cannot touch bottom.

14 Minamoto no Tōru
陸奥の しのぶもぢずり 誰ゆゑに 乱れそめにし われならなくに
Michinoku no / shinobu mojizuri / tare yue ni / midaresomenishi / ware naranaku ni
I am all a tangle, like the fern prints on Michinoku cloth.
And whose doing is that? Certainly not mine.

15 Emperor Kōkō
君がため 春の野に出でて 若菜つむ わが衣手に 雪は降りつつ
kimi ga tame / haru no no ni idete / wakana tsumu / waga koromode ni / yuki wa furitsutsu
These first greens are for you. I went to the spring fields
and picked them with the snow still landing on my sleeves.

16 Ariwara no Yukihira
立ち別れ いなばの山の 峰に生ふる まつとし聞かば 今帰り来む
tachiwakare / Inaba no yama no / mine ni ouru / matsu to shi kikaba / ima kaerikon
I am off to Inaba, where pines stand waiting on the ridge.
Let me once hear that you wait too, and I will turn straight back.

17 Ariwara no Narihira
ちはやぶる 神代も聞かず 竜田川 からくれなゐに 水くくるとは
chihayaburu / kamiyo mo kikazu / Tatsutagawa / karakurenai ni / mizu kukuru to wa
No tale from the days of the fierce gods has this in it:
the Tatsuta River tie-dyeing its own water scarlet.

18 Fujiwara no Toshiyuki
住の江の 岸に寄る波 よるさへや 夢の通ひ路 人目よくらむ
Suminoe no / kishi ni yoru nami / yoru sae ya / yume no kayoiji / hitome yokuran
The waves come in at Suminoe, but you do not.
Even at night, on the road of dreams, are you afraid of being seen?

19 Lady Ise
難波潟 短き蘆の ふしの間も 逢はでこの世を 過ぐしてよとや
Naniwagata / mijikaki ashi no / fushi no ma mo / awade kono yo o / sugushiteyo to ya
Not even a moment, short as one joint of a Naniwa reed?
Are you telling me to get through this whole life without you?

20 Prince Motoyoshi
わびぬれば 今はた同じ 難波なる みをつくしても 逢はむとぞ思ふ
wabinureba / ima hata onaji / Naniwa naru / mi o tsukushite mo / awan to zo omou
Things are so bad that nothing can make them worse. I will see you,
though it wears me away like the channel posts at Naniwa.

21 Sosei
今来むと いひしばかりに 長月の 有明の月を 待ち出でつるかな
ima kon to / iishi bakari ni / nagatsuki no / ariake no tsuki o / machiidetsuru kana
“I'll be right there,” you said, and on the strength of that
I sat up through a ninth-month night. What came was the dawn moon.

22 Fun'ya no Yasuhide
吹くからに 秋の草木の しをるれば むべ山風を 嵐といふらむ
fuku kara ni / aki no kusaki no / shiorureba / mube yamakaze o / arashi to iuran
One gust, and autumn's grass and trees go limp.
No wonder that “mountain” over “wind” is how we write “storm”.

23 Ōe no Chisato
月見れば ちぢに物こそ 悲しけれ わが身一つの 秋にはあらねど
tsuki mireba / chiji ni mono koso / kanashikere / waga mi hitotsu no / aki ni wa aranedo
One look at the moon and I am sad a thousand ways,
as if autumn had come for me and no one else.

24 Sugawara no Michizane
このたびは 幣も取りあへず 手向山 紅葉の錦 神のまにまに
kono tabi wa / nusa mo toriaezu / Tamukeyama / momiji no nishiki / kami no manimani
We left too fast to pack the streamers for the shrine.
Gods of Offering Hill, help yourselves to this brocade of leaves.

25 Fujiwara no Sadakata
名にし負はば 逢坂山の さねかづら 人に知られで くるよしもがな
na ni shi owaba / Ōsakayama no / sanekazura / hito ni shirarede / kuru yoshi mogana
Sleep-together vine of Meeting Hill, if you deserve those names,
give me some way to reel myself to her with no one knowing.

26 Fujiwara no Tadahira
小倉山 峰のもみぢ葉 心あらば 今ひとたびの みゆき待たなむ
Ogurayama / mine no momijiba / kokoro araba / ima hitotabi no / miyuki matanan
Red leaves on top of Ogura, if you have any feeling,
hold on. There is one more royal visit still to come.

27 Fujiwara no Kanesuke
みかの原 わきて流るる いづみ川 いつ見きとてか 恋しかるらむ
Mika no hara / wakite nagaruru / Izumigawa / itsu miki tote ka / koishikaruran
The Izumi wells up and cuts the Mika plain in two.
When did I ever see her, that I should miss her like this?

28 Minamoto no Muneyuki
山里は 冬ぞ寂しさ まさりける 人目も草も かれぬと思へば
yamazato wa / fuyu zo sabishisa / masarikeru / hitome mo kusa mo / karenu to omoeba
Winter is the loneliest time in a hill village,
when I see that the visits have died back along with the grass.

29 Ōshikōchi no Mitsune
心あてに 折らばや折らむ 初霜の 置きまどはせる 白菊の花
kokoroate ni / orabaya oran / hatsushimo no / okimadowaseru / shiragiku no hana
If I am to pick one, it will have to be by guesswork:
the first frost has hidden the white chrysanthemums in white.

30 Mibu no Tadamine
有明の つれなく見えし 別れより 暁ばかり 憂きものはなし
ariake no / tsurenaku mieshi / wakare yori / akatsuki bakari / uki mono wa nashi
The late moon looked on coldly as we parted.
Ever since, there is no hour I hate like the one before sunrise.

31 Sakanoue no Korenori
朝ぼらけ 有明の月と 見るまでに 吉野の里に 降れる白雪
asaborake / ariake no tsuki to / miru made ni / Yoshino no sato ni / fureru shirayuki
At first light I took it for the moon, still shining,
but it was snow, lying all over Yoshino village.

32 Harumichi no Tsuraki
山川に 風のかけたる しがらみは 流れもあへぬ 紅葉なりけり
yamagawa ni / kaze no kaketaru / shigarami wa / nagare mo aenu / momiji narikeri
The wind has put a weir across the mountain brook.
Close up, it is all red leaves that could not get through.

33 Ki no Tomonori
ひさかたの 光のどけき 春の日に しづ心なく 花の散るらむ
hisakata no / hikari nodokeki / haru no hi ni / shizugokoro naku / hana no chiruran
A spring day, with the light lying easy on everything.
What makes the blossoms in such a hurry to fall?

34 Fujiwara no Okikaze
誰をかも 知る人にせむ 高砂の 松も昔の 友ならなくに
tare o ka mo / shiru hito ni sen / Takasago no / matsu mo mukashi no / tomo naranaku ni
Who is left that I can say I know?
The Takasago pines are old enough, but we were never young together.

35 Ki no Tsurayuki
人はいさ 心も知らず ふるさとは 花ぞ昔の 香に匂ひける
hito wa isa / kokoro mo shirazu / furusato wa / hana zo mukashi no / ka ni nioikeru
About people, who can say? I cannot see into you.
But the plum at the old place smells just as it always did.

36 Kiyohara no Fukayabu
夏の夜は まだ宵ながら 明けぬるを 雲のいづこに 月宿るらむ
natsu no yo wa / mada yoi nagara / akenuru o / kumo no izuko ni / tsuki yadoruran
This summer night was hardly past dusk when day broke.
The moon cannot have got home. Which cloud has put it up?

37 Fun'ya no Asayasu
白露に 風の吹きしく 秋の野は つらぬきとめぬ 玉ぞ散りける
shiratsuyu ni / kaze no fukishiku / aki no no wa / tsuranukitomenu / tama zo chirikeru
Gust after gust hits the dew on the autumn meadow,
and beads that nobody thought to thread go flying.

38 Ukon
忘らるる 身をば思はず 誓ひてし 人の命の 惜しくもあるかな
wasuraruru / mi o ba omowazu / chikaiteshi / hito no inochi no / oshiku mo aru kana
Never mind me, the one forgotten.
But you swore on your life, and it seems a shame that you should lose it.

39 Minamoto no Hitoshi
浅茅生の 小野の篠原 しのぶれど あまりてなどか 人の恋しき
asajiu no / ono no shinohara / shinoburedo / amarite nado ka / hito no koishiki
I keep it hidden, like dwarf bamboo in a field of rough grass,
yet it shows above the top. Why do I want her so much?

40 Taira no Kanemori
しのぶれど 色に出でにけり わが恋は 物や思ふと 人の問ふまで
shinoburedo / iro ni idenikeri / waga koi wa / mono ya omou to / hito no tou made
I thought my love was well hidden, but it has reached my face.
People have started asking whether something is the matter.

41 Mibu no Tadami
恋すてふ わが名はまだき 立ちにけり 人知れずこそ 思ひそめしか
koi su chō / waga na wa madaki / tachinikeri / hito shirezu koso / omoisomeshika
The word is out already that I am in love,
and I had only just begun, and had not told a soul.

42 Kiyohara no Motosuke
契りきな かたみに袖を しぼりつつ 末の松山 波越さじとは
chigiriki na / katami ni sode o / shiboritsutsu / Sue no Matsuyama / nami kosaji to wa
We did promise, didn't we, both wringing out our sleeves,
that the sea would cover Sue's pine hill before we changed?

43 Fujiwara no Atsutada
逢ひ見ての 後の心に くらぶれば 昔は物を 思はざりけり
aimite no / nochi no kokoro ni / kurabureba / mukashi wa mono o / omowazarikeri
Next to what I feel now that we have been together,
what I used to call longing was not a care at all.

44 Fujiwara no Asatada
逢ふことの 絶えてしなくば なかなかに 人をも身をも 恨みざらまし
au koto no / taete shi nakuba / nakanaka ni / hito o mo mi o mo / uramizaramashi
It might be better if we never met at all.
Then I would have no grudge against you, and none against myself.

45 Fujiwara no Koretada
あはれとも いふべき人は 思ほえで 身のいたづらに なりぬべきかな
aware to mo / iubeki hito wa / omōede / mi no itazura ni / narinubeki kana
I cannot think of anyone who would say “poor man”.
So it seems that I shall waste away and have nothing to show for it.

46 Sone no Yoshitada
由良の門を 渡る舟人 かぢを絶え 行方も知らぬ 恋の道かな
Yura no to o / wataru funabito / kaji o tae / yukue mo shiranu / koi no michi kana
Halfway across the Yura narrows, a boatman loses his oar.
I know as much as he does about where this love is going.

47 Egyō
八重むぐら しげれる宿の 寂しきに 人こそ見えね 秋は来にけり
yaemugura / shigereru yado no / sabishiki ni / hito koso miene / aki wa kinikeri
Weeds lie layer on layer over this forsaken house.
No person ever calls here, but autumn has found the way.

48 Minamoto no Shigeyuki
風をいたみ 岩うつ波の おのれのみ くだけて物を 思ふころかな
kaze o itami / iwa utsu nami no / onore nomi / kudakete mono o / omou koro kana
A gale throws the wave at the rock, and only the wave breaks.
That is how it is with me these days.

49 Ōnakatomi no Yoshinobu
みかきもり 衛士のたく火の 夜は燃え 昼は消えつつ 物をこそ思へ
mikakimori / eji no taku hi no / yoru wa moe / hiru wa kietsutsu / mono o koso omoe
I love the way the sentries' fire burns at the palace gate:
ablaze all night, and ashes all day.

50 Fujiwara no Yoshitaka
君がため 惜しからざりし 命さへ 長くもがなと 思ひけるかな
kimi ga tame / oshikarazarishi / inochi sae / nagaku mogana to / omoikeru kana
I would have thrown my life away to reach you.
Now that I have, I find I want it to last and last.

51 Fujiwara no Sanekata
かくとだに えやはいぶきの さしも草 さしも知らじな 燃ゆる思ひを
kaku to dani / e ya wa Ibuki no / sashimogusa / sa shi mo shiraji na / moyuru omoi o
I cannot even get the words out, so how could you know
that I smoulder like Ibuki moxa on the skin?

52 Fujiwara no Michinobu
明けぬれば 暮るるものとは 知りながら なほ恨めしき 朝ぼらけかな
akenureba / kururu mono to wa / shirinagara / nao urameshiki / asaborake kana
Every day that starts will end in another evening. I know that.
I resent the first grey of morning all the same.

53 Michitsuna's mother
嘆きつつ ひとり寝る夜の 明くる間は いかに久しき ものとかは知る
nagekitsutsu / hitori nuru yo no / akuru ma wa / ika ni hisashiki / mono to ka wa shiru
Have you any idea how long the day takes to open
for someone who lies alone all night, sighing?

54 Takashina no Takako
忘れじの 行く末までは かたければ 今日を限りの 命ともがな
wasureji no / yukusue made wa / katakereba / kyō o kagiri no / inochi to mogana
“Never forget you” is a hard thing to keep up for ever.
I would like my life to stop today, while it is true.

55 Fujiwara no Kintō
滝の音は 絶えて久しく なりぬれど 名こそ流れて なほ聞こえけれ
taki no oto wa / taete hisashiku / narinuredo / na koso nagarete / nao kikoekere
The waterfall went quiet a long time ago.
Its name has kept on running, and we hear that still.

56 Izumi Shikibu
あらざらむ この世のほかの 思ひ出に 今ひとたびの 逢ふこともがな
arazaran / kono yo no hoka no / omoide ni / ima hitotabi no / au koto mogana
I shall not be here much longer. Come one more time,
and give me something to remember outside this world.

57 Murasaki Shikibu
めぐり逢ひて 見しやそれとも わかぬ間に 雲隠れにし 夜半の月かな
meguriaite / mishi ya sore to mo / wakanu ma ni / kumogakurenishi / yowa no tsuki kana
Our paths crossed at last, and before I was sure that it was you,
you were gone: a midnight moon, with the clouds closing over.

58 Daini no Sanmi
有馬山 猪名の笹原 風吹けば いでそよ人を 忘れやはする
Arimayama / Ina no sasahara / kaze fukeba / ide soyo hito o / wasure ya wa suru
Wind off Arima sets the bamboo of Ina whispering “so, so”.
So you think that I am the one who would forget?

59 Akazome Emon
やすらはで 寝なましものを 小夜更けて かたぶくまでの 月を見しかな
yasurawade / nenamashi mono o / sayo fukete / katabuku made no / tsuki o mishi kana
I could have gone straight to bed, had I known.
Instead I saw the moon all the way down the sky.

60 Koshikibu no Naishi
大江山 いく野の道の 遠ければ まだふみも見ず 天の橋立
Ōeyama / Ikuno no michi no / tōkereba / mada fumi mo mizu / Ama no Hashidate
It is a long way over Mount Ōe and through Ikuno.
I have set no foot on Heaven's Bridge, and had no letter from there.

61 Ise no Taifu
いにしへの 奈良の都の 八重桜 けふ九重に 匂ひぬるかな
inishie no / Nara no miyako no / yaezakura / kyō kokonoe ni / nioinuru kana
From Nara, where the court once was, come cherries eight petals deep.
Today they go one better, glowing inside the palace's nine walls.

62 Sei Shōnagon
夜をこめて 鳥の空音は はかるとも よに逢坂の 関は許さじ
yo o komete / tori no sorane wa / hakaru to mo / yo ni Ōsaka no / seki wa yurusaji
Crow like a cock in the dead of night, if you think it will work.
The gate on Meeting Hill is staying shut.

63 Fujiwara no Michimasa
今はただ 思ひ絶えなむ とばかりを 人づてならで いふよしもがな
ima wa tada / omoitaenan / to bakari o / hitozute narade / iu yoshi mogana
All that is left to say is that I will give you up.
I only wish I could say it to your face, with no go-between.

64 Fujiwara no Sadayori
朝ぼらけ 宇治の川霧 たえだえに あらはれわたる 瀬々の網代木
asaborake / Uji no kawagiri / taedae ni / arawarewataru / seze no ajirogi
Daybreak, and the fog on the Uji comes apart in patches.
Shoal after shoal, the stakes of the fish traps show through.

65 Sagami
恨みわび 干さぬ袖だに あるものを 恋に朽ちなむ 名こそ惜しけれ
uramiwabi / hosanu sode dani / aru mono o / koi ni kuchinan / na koso oshikere
Too tired to be angry, I have sleeves that never dry. Bad enough,
but what I really mind is that this love will rot my good name.

66 Gyōson
もろともに あはれと思へ 山桜 花よりほかに 知る人もなし
morotomo ni / aware to omoe / yamazakura / hana yori hoka ni / shiru hito mo nashi
Wild cherry, be as fond of me as I am of you.
Up here your flowers are the only faces I know.

67 Suō no Naishi
春の夜の 夢ばかりなる 手枕に かひなく立たむ 名こそ惜しけれ
haru no yo no / yume bakari naru / tamakura ni / kainaku tatan / na koso oshikere
Your arm for a pillow, for the length of one spring dream?
That is too little to be worth what would be said of me.

68 Emperor Sanjō
心にも あらで憂き世に ながらへば 恋しかるべき 夜半の月かな
kokoro ni mo / arade ukiyo ni / nagaraeba / koishikarubeki / yowa no tsuki kana
If I must go on in this sorry world against my will,
here is something I shall miss: the moon, tonight, at midnight.

69 Nōin
嵐吹く 三室の山の もみぢ葉は 竜田の川の 錦なりけり
arashi fuku / Mimuro no yama no / momijiba wa / Tatsuta no kawa no / nishiki narikeri
What the storm strips from the maples on Mount Mimuro
the Tatsuta River wears as brocade.

70 Ryōzen
寂しさに 宿を立ち出でて ながむれば いづこも同じ 秋の夕暮れ
sabishisa ni / yado o tachiidete / nagamureba / izuko mo onaji / aki no yūgure
It was so lonely indoors that I stepped out to look around.
Every direction had the same autumn dusk in it.

71 Minamoto no Tsunenobu
夕されば 門田の稲葉 おとづれて 蘆のまろやに 秋風ぞ吹く
yū sareba / kadota no inaba / otozurete / ashi no maroya ni / akikaze zo fuku
At evening the autumn wind calls first on the rice by the gate,
rustles there a while, and comes on into my reed hut.

72 Lady Kii
音に聞く 高師の浜の あだ波は かけじや袖の ぬれもこそすれ
oto ni kiku / Takashi no hama no / adanami wa / kakeji ya sode no / nure mo koso sure
Everyone has heard about the fickle waves on Takashi beach.
I shall stand well back, thank you, and keep my sleeves dry.

73 Ōe no Masafusa
高砂の 尾の上の桜 咲きにけり 外山の霞 立たずもあらなむ
takasago no / onoe no sakura / sakinikeri / toyama no kasumi / tatazu mo aranan
The cherries are out along the far high ridge.
Haze on the foothills, please do not get up.

74 Minamoto no Toshiyori
憂かりける 人を初瀬の 山おろしよ はげしかれとは 祈らぬものを
ukarikeru / hito o Hatsuse no / yamaoroshi yo / hageshikare to wa / inoranu mono o
She was cold already, wind of the Hatsuse slopes.
When I prayed here, it was not for her to turn as bitter as you.

75 Fujiwara no Mototoshi
契りおきし させもが露を 命にて あはれ今年の 秋もいぬめり
chigiri okishi / sasemo ga tsuyu o / inochi nite / aware kotoshi no / aki mo inumeri
I have lived on your promise as mugwort lives on dew,
and now, it seems, there goes this year's autumn too.

76 Fujiwara no Tadamichi
わたの原 漕ぎ出でて見れば ひさかたの 雲居にまがふ 沖つ白波
wata no hara / kogiidete mireba / hisakata no / kumoi ni magau / okitsu shiranami
Row far enough out on the open sea, and look:
there is no telling the last white waves from the first clouds.

77 Emperor Sutoku
瀬を早み 岩にせかるる 滝川の われても末に 逢はむとぞ思ふ
se o hayami / iwa ni sekaruru / takigawa no / warete mo sue ni / awan to zo omou
The torrent runs so fast that a boulder splits it.
We are split too, and I mean us to join again downstream.

78 Minamoto no Kanemasa
淡路島 通ふ千鳥の 鳴く声に いく夜寝覚めぬ 須磨の関守
Awajishima / kayou chidori no / naku koe ni / ikuyo nezamenu / Suma no sekimori
Plovers cross to Awaji and back, crying as they go.
Gatekeeper of Suma, how many nights' sleep have they cost you?

79 Fujiwara no Akisuke
秋風に たなびく雲の 絶え間より もれ出づる月の 影のさやけさ
akikaze ni / tanabiku kumo no / taema yori / moreizuru tsuki no / kage no sayakesa
The autumn wind draws out the clouds until they tear,
and what leaks through is moonlight, perfectly clean.

80 Lady Horikawa
長からむ 心も知らず 黒髪の 乱れて今朝は 物をこそ思へ
nagakaran / kokoro mo shirazu / kurokami no / midarete kesa wa / mono o koso omoe
I have no way to know how long your heart will hold.
This morning my thoughts need combing as much as my black hair.

81 Fujiwara no Sanesada
ほととぎす 鳴きつる方を ながむれば ただ有明の 月ぞ残れる
hototogisu / nakitsuru kata o / nagamureba / tada ariake no / tsuki zo nokoreru
A cuckoo! I turn to where the call came from,
and find nothing there but what is left of the moon.

82 Dōin
思ひわび さても命は あるものを 憂きに堪へぬは 涙なりけり
omoiwabi / satemo inochi wa / aru mono o / uki ni taenu wa / namida narikeri
Worn out with love as I am, my life holds up somehow.
It is my tears that cannot take the strain.

83 Fujiwara no Shunzei
世の中よ 道こそなけれ 思ひ入る 山の奥にも 鹿ぞ鳴くなる
yo no naka yo / michi koso nakere / omoiiru / yama no oku ni mo / shika zo naku naru
So the world has no road out of it.
I brought my troubles to the heart of the hills, and a deer is crying here too.

84 Fujiwara no Kiyosuke
ながらへば またこのごろや しのばれむ 憂しと見し世ぞ 今は恋しき
nagaraeba / mata konogoro ya / shinobaren / ushi to mishi yo zo / ima wa koishiki
Given time, shall I be fond of these days as well?
The years I once thought wretched are the ones I miss now.

85 Shun'e
夜もすがら 物思ふころは 明けやらで 閨のひまさへ つれなかりけり
yomosugara / mono omou koro wa / akeyarade / neya no hima sae / tsurenakarikeri
These nights I fret from end to end, and the day will not come.
Even the crack in the bedroom door refuses me a little light.

86 Saigyō
嘆けとて 月やは物を 思はする かこち顔なる わが涙かな
nageke tote / tsuki ya wa mono o / omowasuru / kakochigao naru / waga namida kana
Did the moon ever order me to grieve? Of course not.
But here come my tears, looking for something to blame.

87 Jakuren
村雨の 露もまだ干ぬ 槙の葉に 霧立ちのぼる 秋の夕暮れ
murasame no / tsuyu mo mada hinu / maki no ha ni / kiri tachinoboru / aki no yūgure
The cedars are still dripping from the shower
when mist starts climbing through them. An autumn day is ending.

88 Kōkamon'in no Bettō
難波江の 蘆のかりねの ひとよゆゑ みをつくしてや 恋ひわたるべき
Naniwae no / ashi no karine no / hitoyo yue / mi o tsukushite ya / koiwatarubeki
One night on the road, short as the stub of a cut Naniwa reed:
must I spend all that I am on wanting it back?

89 Princess Shikishi
玉の緒よ 絶えなば絶えね ながらへば 忍ぶることの 弱りもぞする
tama no o yo / taenaba taene / nagaraeba / shinoburu koto no / yowari mo zo suru
Thread of my life, if you are going to snap, snap now.
Much longer, and I shall be too weak to keep this secret.

90 Inpumon'in no Taifu
見せばやな 雄島の海人の 袖だにも ぬれにぞぬれし 色は変はらず
misebaya na / Ojima no ama no / sode dani mo / nure ni zo nureshi / iro wa kawarazu
You should see my sleeves. The fishers of Ojima
soak theirs over and over, and theirs at least keep their colour.

91 Fujiwara no Yoshitsune
きりぎりす 鳴くや霜夜の さむしろに 衣かたしき ひとりかも寝む
kirigirisu / naku ya shimoyo no / samushiro ni / koromo katashiki / hitori ka mo nen
A cricket, a night of frost, a cold straw mat.
With just one robe to spread on it, am I to sleep here by myself?

92 Lady Sanuki
わが袖は 潮干に見えぬ 沖の石の 人こそ知らね 乾く間もなし
waga sode wa / shiohi ni mienu / oki no ishi no / hito koso shirane / kawaku ma mo nashi
Offshore there is a rock that even the ebb does not uncover.
Nobody knows of it, and it is never dry. Such is my sleeve.

93 Minamoto no Sanetomo
世の中は 常にもがもな 渚漕ぐ 海人の小舟の 綱手かなしも
yo no naka wa / tsune ni mogamo na / nagisa kogu / ama no obune no / tsunade kanashi mo
Let the world stay just as it is.
A fisherman's skiff is hauled along the shore, and the rope tugs at my heart.

94 Fujiwara no Masatsune
み吉野の 山の秋風 小夜更けて ふるさと寒く 衣打つなり
Miyoshino no / yama no akikaze / sayo fukete / furusato samuku / koromo utsu nari
Late at night the autumn wind comes down from Yoshino's hills.
Somewhere in the cold old town a mallet is thudding on cloth.

95 Jien
おほけなく 憂き世の民に おほふかな わが立つ杣に 墨染の袖
ōkenaku / ukiyo no tami ni / ōu kana / waga tatsu soma ni / sumizome no sode
It is more than I am fit for, but from this timbered mountain
I hold my ink-black sleeves out over all who suffer below.

96 Fujiwara no Kintsune
花さそふ 嵐の庭の 雪ならで ふりゆくものは わが身なりけり
hana sasou / arashi no niwa no / yuki narade / furiyuku mono wa / waga mi narikeri
The gale coaxes the petals down until the garden looks snowed on.
But what is really on its way down, I see, is me.

97 Fujiwara no Teika
来ぬ人を 松帆の浦の 夕なぎに 焼くや藻塩の 身もこがれつつ
konu hito o / Matsuho no ura no / yūnagi ni / yaku ya moshio no / mi mo kogaretsutsu
In the windless dusk at Matsuho they scorch seaweed for its salt.
I scorch along with it, waiting for someone who is not coming.

98 Fujiwara no Ietaka
風そよぐ ならの小川の 夕暮れは みそぎぞ夏の しるしなりける
kaze soyogu / Nara no ogawa no / yūgure wa / misogi zo natsu no / shirushi narikeru
Dusk, and a breeze stirs the oaks along Nara Brook.
But for the people washing away their sins, you would not know it was summer.

99 Emperor Go-Toba
人も惜し 人も恨めし あぢきなく 世を思ふゆゑに 物思ふ身は
hito mo oshi / hito mo urameshi / ajikinaku / yo o omou yue ni / mono omou mi wa
I love people, and I cannot forgive them.
That is what comes of caring, uselessly, how the world goes.

100 Emperor Juntoku
ももしきや 古き軒端の しのぶにも なほあまりある 昔なりけり
momoshiki ya / furuki nokiba no / shinobu ni mo / nao amari aru / mukashi narikeri
Ferns of remembrance crowd the palace's worn eaves,
and still there is more of the past than I can ever finish missing.
"""


def _read(block: str) -> Poem:
    heading, japanese, romaji, english = block.split("\n", 3)
    number, poet = heading.split(" ", 1)
    return Poem(int(number), poet, japanese, romaji, english)


POEMS = tuple(_read(block) for block in _TEXT.strip().split("\n\n"))
