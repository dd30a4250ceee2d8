/* A description is a sentence about the economy, one about the government and often one about
 * nothing much. In a phrase, @ is the system's name and <word> is any phrase of that rule. The
 * phrases of a rule are all the same part of speech and number, so whichever is drawn fits. */
#include "common/rules/galaxy/description.h"

#include <assert.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/util.h"

typedef struct {
    const char *name;
    const char *phrases; /* separated by | */
} Rule;

/* clang-format off */
static const Rule GRAMMAR[] = {
    {"rich-industry",
     "@ makes the galaxy's finest <goods>, and will not stop mentioning it.|"
     "@ grew rich on <goods>, and richer on the spare parts.|"
     "@ is so wealthy that its robots have staff.|"
     "The factories of @ turn out <goods> faster than anyone can be warned.|"
     "@ has paved everything but one tree, which has an agent.|"
     "On @ even the smog is hand-finished.|"
     "@ holds the patents on <goods>, the wheel and Thursday.|"
     "@ sells <goods> to people who already have everything else."},
    {"industry",
     "@ exports <goods> and, some weeks later, apologies.|"
     "@ makes <goods> by day and recalls them by night.|"
     "@ is the region's third-best source of <goods>, out of three.|"
     "Half of @ builds <goods>; the other half handles the complaints.|"
     "@ has made <goods> for centuries, owing to a misread order.|"
     "The air on @ can be bought by the slice.|"
     "@ is where <goods> come from, and it knows what it did.|"
     "The <goods> of @ are guaranteed until you leave orbit.|"
     "@ has a night shift that nobody has ever met.|"
     "Every child on @ can strip and rebuild <goods>, and must be stopped.|"
     "@ was a beauty spot until somebody found a market for <goods>."},
    {"poor-industry",
     "@ staked its future on <goods>, and would rather not discuss it.|"
     "The chief product of @ is rust, with a sideline in <goods>.|"
     "@ has one factory, which makes parts for the factory.|"
     "@ makes <goods> out of whatever crashes there.|"
     "@ is still waiting to be paid for a shipment of <goods>.|"
     "The industrial revolution reached @, looked round and left.|"
     "@ sells imitation <wares>, some of which work by accident.|"
     "The mines of @ ran out long ago, closely followed by the miners.|"
     "@ is held together by string, habit and <goods>.|"
     "The economy of @ is expected back shortly."},
    {"rich-farm",
     "@ grows <crops> so fine that nobody local has tasted one.|"
     "The <beasts> of @ have better pensions than you.|"
     "@ made a fortune by calling its <vegetables> artisanal.|"
     "The soil of @ is so rich that visitors are advised to keep moving.|"
     "On @, prize <beasts> may own land, and most do.|"
     "@ supplies <crops> to all the best tables, and <beasts> to chase them.|"
     "The farmers of @ complain about the weather from their yachts."},
    {"farm",
     "@ is mostly <crops>, with gaps for <beasts>.|"
     "@ raises <beasts>, who have begun to ask why.|"
     "Life on @ revolves around <crops>, slowly.|"
     "The <beasts> of @ outnumber the farmers, and have done the sum.|"
     "@ can be smelt from orbit during the harvest of its <crops>.|"
     "@ has forty words for mud and is working on another.|"
     "@ grows <crops> to feed the <beasts> that guard them.|"
     "The chief exports of @ are <crops> and young people.|"
     "@ once crossed <animals> with <vegetables>, and both are still cross.|"
     "Landing on @ is easy, provided that you shut the gate.|"
     "@ is proud of its <crops>, for want of an alternative."},
    {"poor-farm",
     "@ grows <crops>, or at any rate buries them and hopes.|"
     "The harvest on @ was excellent in a year that some still remember.|"
     "@ has a tractor, and will show it to you.|"
     "The farmers of @ live on <crops> and spite.|"
     "@ keeps its national reserves in <vegetables>.|"
     "The <beasts> of @ are thin, but make up for it in malice.|"
     "The topsoil of @ has emigrated.|"
     "On @ the <beasts> sleep indoors and the farmers have learned not to argue.|"
     "@ has two seasons: too early to plant, and too late."},

    {"anarchy",
     "There is no government, and the post is better for it.|"
     "The last policeman is in the museum, and asks for news.|"
     "Disputes are settled by <contest>, then by gunfire.|"
     "Anything that you leave unattended was a gift.|"
     "The pirates have lately complained about the crime.|"
     "There was a law once, but somebody stole it.|"
     "Visitors are welcomed with open gunports.|"
     "A move to form a government was put down by <mob>.|"
     "Your ship has already been advertised for sale."},
    {"feudal",
     "The throne passes to whoever survives <contest>.|"
     "The barons have been at war for <ages> over <trifle>.|"
     "Serfs get a day off each year, on which to be grateful.|"
     "The king is six, and has outlawed <vice>.|"
     "Rent is payable in <animals> or eldest sons.|"
     "Visitors must bow to anyone with a larger hat.|"
     "The royal family tree is more of a wreath.|"
     "The duke claims all that he can see, and has ordered a telescope."},
    {"multi",
     "Its <number> governments agree only on banning <vice>.|"
     "It has <number> governments, and each will want to see your papers.|"
     "A border runs through the spaceport bar, where it is closing time on one side.|"
     "Peace talks about <trifle> have run for <ages>.|"
     "Every nation on it claims to be the only one.|"
     "Crossing the street takes two visas and a jab.|"
     "One of its <number> states is run by <mob>, and is doing best.|"
     "Its spies now have nobody left to watch but each other."},
    {"dictatorship",
     "The Leader has won at <contest> every year since birth.|"
     "Everybody is very happy, and would like that written down.|"
     "The President for Life is the <nth> this year.|"
     "The Leader's poetry is available everywhere, and there will be questions.|"
     "The penalty for <vice> is a personal talk from the Leader.|"
     "Election results are published early, to save queuing.|"
     "The opposition is allowed visitors on Sundays.|"
     "The General seized power during a row about <trifle>."},
    {"communist",
     "Everything belongs to the people, who may see it by appointment.|"
     "The five-year plan is in its <nth> decade.|"
     "The main queue is visible from orbit; nobody knows what it is for.|"
     "A committee has been looking into <trifle> for <ages>.|"
     "The state has met its quota of left boots for ever.|"
     "The Party regards <vice> as a bourgeois deviation.|"
     "All are equal, and there is a list showing in what order.|"
     "The revolution was started by <mob> and is still being minuted."},
    {"confederacy",
     "Its <number> provinces take turns to threaten to leave.|"
     "The union nearly broke up over <trifle>.|"
     "The capital moves every month, so that nobody gets the benefit.|"
     "Its flag took <ages> to agree, and is beige.|"
     "The federal budget is shared out by <contest>.|"
     "The anthem has <number> tunes, sung at once.|"
     "Each canton keeps its own time, and holds the others to be late.|"
     "Any law can be vetoed by <mob>."},
    {"democracy",
     "There have been <number> referendums on <trifle>.|"
     "The last election was won by <winner>, and things have improved.|"
     "Voters can choose between two parties, and regret either.|"
     "Parliament has been debating <vice> for <ages>.|"
     "The weather is put to a vote, and ignores it.|"
     "The balance of power is held by <mob>.|"
     "Stand still too long and you will be elected to something.|"
     "The government fell last week over <trifle>, but was not hurt."},
    {"corporate",
     "By reading this you have accepted its terms.|"
     "Gravity is free for the first month.|"
     "Citizens are known as valued customers, even at their trials.|"
     "The sunset is sponsored and cannot be skipped.|"
     "A licence is needed for <vice>; ask about the family rate.|"
     "The chief executive is <winner>, and the shares have never been higher.|"
     "Your distress call is important to them.|"
     "Crime has been abolished by bringing it in-house."},

    {"aside",
     "Do not mention <trifle>.|"
     "The national sport is <contest>.|"
     "Try the <dish>, once.|"
     "The <dish> is <rating>.|"
     "Visitors come for <sight> and stay for <delay>.|"
     "See <sight>; it takes a minute.|"
     "Beware of <mob>.|"
     "The nightlife consists of <beasts>.|"
     "Locals consider <vice> a proposal of marriage.|"
     "If offered <dish>, feign death.|"
     "@ is twinned with a place that denies it.|"
     "The tourist office recommends <sight>, or leaving.|"
     "The <dish> also seals hull breaches.|"
     "Most visits end in <contest>.|"
     "Postcards of <sight> are better than the real thing.|"
     "It is rude to refuse the <dish>, and unwise not to.|"
     "The calendar is out by a week, and nobody will say which.|"
     "The banknotes show <winner>, for reasons now classified.|"
     "Schoolchildren must take two years of <contest>.|"
     "The word for \"hello\" also means <vice>.|"
     "The moon is on loan.|"
     "Wild <animals> have right of way.|"
     "The only hotel is named after <trifle>.|"
     "Travel insurance does not cover the <dish>.|"
     "Our last reviewer was carried off by <mob>."},

    {"goods", "<novel> <wares>"},
    {"novel", "self-aware|bulletproof|edible|left-handed|nuclear|inflatable|clockwork|sarcastic|"
              "disposable|military|coin-operated|invisible|homing|two-seater"},
    {"wares", "kettles|trousers|doorbells|accordions|spoons|deckchairs|dentures|umbrellas|"
              "staplers|bagpipes|toupees|lawnmowers|anvils|teapots|slippers"},
    {"crops", "<grown> <vegetables>"},
    {"grown", "screaming|carnivorous|explosive|migratory|luminous|telepathic|armoured|square|"
              "whispering|enormous|magnetic|feral"},
    {"vegetables", "turnips|marrows|leeks|cabbages|radishes|parsnips|onions|melons|sprouts|gherkins"},
    {"beasts", "<temper> <animals>"},
    {"temper", "six-legged|litigious|hovering|venomous|melancholy|burrowing|judgemental|"
               "amphibious|fireproof|unionised|smug|giant"},
    {"animals", "geese|yaks|sheep|snails|hens|llamas|pigs|newts|ferrets|oxen|moths"},
    {"contest", "competitive sulking|full-contact chess|downhill knitting|freestyle queuing|"
                "underwater darts|armed bingo|long-distance staring|mounted ping-pong|"
                "unarmed cookery|orbital conkers|speed gardening|heavyweight hopscotch"},
    {"vice", "whistling|long division|eye contact|sarcasm|running with soup|the ukulele|"
             "optimism|mime|yawning|small talk|double parking"},
    {"trifle", "a missing ladle|the shape of a biscuit|a borrowed ladder|the spelling of @|"
               "an overdue library book|the height of a hedge|a remark about a hat|"
               "whose moon it is|the last dumpling|which way is north"},
    {"mob", "the beekeepers|a gang of librarians|militant dentists|the brass bands|"
            "retired bounty hunters|the rambling club|freelance auditors|somebody's aunts|"
            "rogue milkmen"},
    {"winner", "a hatstand|a bowl of soup|a typing error|a dead parsnip|an answering machine|"
               "a stray dog|a patch of damp"},
    {"dish", "<cooked> <meal>"},
    {"cooked", "twice-buried|live|fermented|deep-fried|reconditioned|weapons-grade|grey|"
               "ceremonial|self-stirring|boiled"},
    {"meal", "custard|porridge|eel pie|trifle|gravy|moss pudding|cheese|squid cake|tea"},
    {"rating", "legally a building material|an acquired injury|banned by three treaties|"
               "mostly gravel|thought to be sentient|best taken lying down"},
    {"sight", "the Museum of Gravel|the galaxy's longest shed|the Great Damp Patch|"
              "the Tomb of the Unknown Plumber|the Leaning Lake|the second-deepest hole|"
              "the Hanging Car Parks|the Festival of String|the Eternal Roadworks"},
    {"delay", "the quarantine|the inquest|want of fuel|the trial|lack of a receipt"},
    {"number", "nine|eleven|seventeen|twenty-three|forty|sixty-one"},
    {"nth", "fourth|sixth|ninth|eleventh|fifteenth"},
    {"ages", "ninety years|three centuries|six generations|most of recorded history"},
};
/* clang-format on */

typedef struct {
    char *text;
    int length;
    const char *system_name;
    Rng rng;
} Writer;

static void put(Writer *writer, const char *text, size_t length)
{
    assert(writer->length + length < DESCRIPTION_SIZE);
    memcpy(writer->text + writer->length, text, length);
    writer->length += (int)length;
}

static const char *draw_phrase(Writer *writer, const char *name, size_t name_length)
{
    const Rule *rule = GRAMMAR;
    while (strlen(rule->name) != name_length || memcmp(rule->name, name, name_length) != 0) {
        rule++;
        assert(rule < GRAMMAR + COUNT_OF(GRAMMAR));
    }
    int count = 1;
    for (const char *c = rule->phrases; *c; c++)
        count += *c == '|';
    const char *phrase = rule->phrases;
    for (int skip = rng_below(&writer->rng, count); skip > 0; skip--)
        phrase += strcspn(phrase, "|") + 1;
    return phrase;
}

static void expand(Writer *writer, const char *phrase)
{
    for (const char *c = phrase; *c && *c != '|'; c++) {
        if (*c == '<') {
            size_t length = strcspn(++c, ">");
            expand(writer, draw_phrase(writer, c, length));
            c += length;
        } else if (*c == '@') {
            put(writer, writer->system_name, strlen(writer->system_name));
        } else {
            put(writer, c, 1);
        }
    }
}

void system_describe(const StarSystem *system, char text[DESCRIPTION_SIZE])
{
    static const char *const trade[ECONOMY_COUNT] = {
        "<rich-industry> ", "<industry> ",  "<poor-industry> ", "<industry> ",
        "<farm> ",          "<rich-farm> ", "<farm> ",          "<poor-farm> ",
    };
    static const char *const politics[GOVERNMENT_COUNT] = {
        "<anarchy>",   "<feudal>",      "<multi>",     "<dictatorship>",
        "<communist>", "<confederacy>", "<democracy>", "<corporate>",
    };
    Rng rng = {(uint64_t)system->id.galaxy * GALAXY_SYSTEMS + system->id.index};
    Writer writer = {text, 0, system->name, rng};
    expand(&writer, trade[system->economy]);
    expand(&writer, politics[system->government]);
    if (rng_below(&writer.rng, 3) > 0)
        expand(&writer, " <aside>");
    text[writer.length] = '\0';
}
