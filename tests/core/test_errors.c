// Bad files get one message that names the place and the cause. A ` marks the expected place.
#include "support/show.h"

static void assert_refused(const char *marked, const char *cause)
{
    set_context("%s", marked);
    const char *mark = strchr(marked, '`');
    int line = 1, column = 1;
    for (const char *at = marked; at < mark; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    const char *file = text("%.*s%s", (int)(mark - marked), marked, mark + 1);
    mote_error error;
    assert_null(kept(mote_effect_parse(file, strlen(file), ASSETS "/a.json", NULL, &error)));
    assert_contains(error.message, text("/a.json:%d:%d: ", line, column));
    assert_contains(error.message, cause);
    assert_true(error.status != MOTE_OK && error.line == line && error.column == column);
    assert_null(mote_effect_parse(file, strlen(file), NULL, NULL, NULL));
}

typedef const char *const refusal[2];

static void assert_all_refused(const char *frame, refusal *table, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_refused(json(frame, table[i][0]), table[i][1]);
}
#define ASSERT_REFUSED(frame, ...) \
    assert_all_refused(frame, (refusal[]){__VA_ARGS__}, MOTE_COUNT_OF(((refusal[]){__VA_ARGS__})))
#define IN_EMITTER(keys) \
    "{'mote': 1, 'params': {'wind': [1, 0]},\r\n\t'emitters': [\n{'name': 'é', " keys "}]}"

TEST(faults_of_json)
{
    ASSERT_REFUSED(
        "%s", {"` \n", "the file is empty"},
        {"{'mote': 1\n `'emitters': []}", "a comma is missing"},
        {"{'mote': 1, 'emitters': [], `'mote': 1}", "repeated key 'mote'"},
        {"{'mote': 1, 'emitters': [], `'m\\u006fte': 1}", "repeated key 'mote'"},
        {"{'mote': 1, 'emitters': `[", "the file ends before this '[' is closed"},
        {"{'mote': 1, 'emitters': [{}`}", "expected a comma or ']'"},
        {"{'mote': 1, `'emitters: []\n}", "no closing quote"}, {"{'mote': 1 `/* }", "never closed"},
        {"{'mote' `1}", "expected ':'"}, {"{`mote: 1}", "a key in double quotes"},
        {"{`“mote”: 1}", "straight double quotes"}, {"{'mote': 1,`5}", "decimals take a point"},
        {"{'mote': `one}", "text needs double quotes"}, {"{'mote': `1e39}", "too large"},
        {"{'mote': `,}", "expected a value"}, {"{'mote': `'C:\\mote'}", "write a backslash as"},
        {"{'mote': `'a\\u0000'}", "zero character"},
        {"{'mote': 1, 'emitters': []} `}", "after the end"});
}

TEST(faults_of_the_whole_file)
{
    ASSERT_REFUSED(
        "%s", {"`{'emitters': []}", "not a mote effect"}, {"`[1]", "not a mote effect"},
        {"{'novelty': 0, 'mote': `2}", "version 2 needs a newer mote"},
        {"{'mote': `'1'}", "must be the number 1"}, {"`{'mote': 1}", "'emitters' is missing"},
        {"{'mote': 1, 'emitters': `{}}", "takes a list"},
        {"{'mote': 1, 'emitters': [{'name': 'a'}, {'name': `'a'}]}", "two emitters are named 'a'"});
    ASSERT_REFUSED("{'mote': 1, 'emitters': [], %s}",
                   {"'params': {`'age': 1}", "cannot name a param"},
                   {"'params': {`'my heat': 1}", "cannot name a param"},
                   {"'params': {'a': `'forever'}", "must be finite"},
                   {"'params': {'a': '`random()'}", "not available"},
                   {"'params': {'a': {`'defualt': 1}}", "did you mean 'default'"},
                   {"'params': {'a': 1}, 'prewarm': `'a'", "must be a constant"},
                   {"'scene': {'background': 'red', `'horizon': {}}", "only one of"},
                   {"'scene': {'camera': {'center': `'[forever, 0]'}}", "must be finite"},
                   {"'scene': {'size': [`0, 10]}", "at least 1"});
}

TEST(unknown_names_get_the_nearest_known_one)
{
    ASSERT_REFUSED(
        IN_EMITTER("%s"), {"`'colour': 'red'", "unknown key 'colour'; did you mean 'color'?"},
        {"`'Rate': 1", "did you mean 'rate'?"},
        {"'shape': {'type': 'circle', `'radious': 1}", "did you mean 'radius'?"},
        {"'forces': [{'type': `'gravty'}]", "unknown type 'gravty'; did you mean 'gravity'?"},
        {"'draw': {'blend': `'additive'}", "did you mean 'add'?"},
        {"'size': {`'cruve': []}", "did you mean 'curve'?"},
        {"'events': [{'on': 'death', 'emit': `'e'}]", "unknown emitter 'e'; did you mean 'é'?"},
        {"'size': '2 * `agee'", "unknown name 'agee'; did you mean 'age'?"},
        {"'velocity': '\\u0032 *\\t`wnid'", "did you mean 'wind'?"},
        {"'color': '`glod'", "did you mean 'gold'?"},
        {"'size': '1 + `sine(t)'", "unknown function 'sine'; did you mean 'sin'?"},
        {"'update': ['let heat = 1',\n '`haet += 1']", "did you mean 'heat'?"},
        {"'max': 9, 'size': '`parent.siez', 'events': [{'on': 'death', 'emit': 'é'}]",
         "did you mean 'size'?"});
    const char *const names[] = {"render", "dump", "bench"};
    assert_string_equal(mote_nearest_name("bnech", names, 3), "bench");
    assert_null(mote_nearest_name("bench", names, 0));
    assert_null(mote_nearest_name("fire", names, 3));
}

TEST(a_name_that_is_no_typo_gets_advice_and_no_guess)
{
    ASSERT_REFUSED(
        IN_EMITTER("%s"), {"`'blend': 'add'", "known in \"draw\""},
        {"`'gravity': 3", "known in \"forces\"; the nearest is '"},
        {"'draw': {`'color': 'red'}", "known in \"emitters\""},
        {"'forces': [{'type': 'gravity', `'strength': 1}]", "choose from: acceleration, type"},
        {"'size': {'curve': [[0, 1]], 'ease': `'in_out'}", "from: linear, smooth, in, out, step"},
        {"'update': '`size = 2'", "scripts cannot read or set keys"},
        {"'size': '`lerp(1, 2, t)'", "'mix'"});
}

TEST(faults_of_keys_and_values)
{
    ASSERT_REFUSED(
        IN_EMITTER("%s"), {"'loop': `1", "takes true or false, not a number"},
        {"'rate': `null", "takes a value, not null"}, {"'rate': `-1", "must be at least 0, not -1"},
        {"'spread': {'random': [0, `200]}", "must be at most 180, not 200"},
        {"'life': `[1, 2]", "a range is {\"random\": [a, b]}"},
        {"'position': `3", "takes a vector"}, {"'position': `[1]", "2 or 3 components"},
        {"'color': `[255, 128, 0]", "/ 255"},
        {"'color': {'curve': [[0, 'red'], [1, `[255, 128, 0]]]}", "/ 255"},
        {"'forces': [`{}]", "needs a \"type\""}, {"'forces': [{'type': `1}]", "a name in quotes"},
        {"'forces': [{'type': 'flock'}, `{'type': 'flock'}]", "only one flock"},
        {"'bursts': [`{}]", "'count' is missing"},
        {"'shape': {'type': 'polyline', 'points': `[[0, 0]]}", "points"},
        {"'size': `{}", "exactly one of"}, {"'size': {'random': `[1]}", "two values"},
        {"'size': {'random': [1, 2], 'ease': `'in'}", "goes only with \"curve\""},
        {"'size': {'choice': `[]}", "a list of 1 to"},
        {"'size': {'choice': [1, 2], 'weights': `[1]}", "one for each choice"},
        {"'size': {'choice': [1, 2], 'weights': `[0, 0]}", "every weight is 0"},
        {"'size': {'curve': [[1, 1], [`0, 1]]}", "must not decrease"},
        {"'size': {'curve': [[`'age', 1]]}", "must be a constant"},
        {"'size': {'curve': [`1]}", "[key, value]"},
        {"'attributes': {`'wind': 1}", "cannot name an attribute"},
        {"'events': [`{'on': 'death'}]", "needs \"emit\" or \"report\""},
        {"'events': [`{'on': 'timer', 'report': 'a'}]", "go together"},
        {"'events': [`{'on': 'condition', 'report': 'a'}]", "go together"},
        {"'events': [`{'on': 'collision', 'report': 'a'}]", "\"colliders\""},
        {"'events': [{'on': 'condition', 'when': `'wind', 'report': 'a'}]", "takes a condition"},
        {"'draw': {'shape': 'star', `'texture': 'arrow.png'}", "only one of"},
        {"'draw': `{'columns': 2}", "needs a \"texture\""},
        {"'draw': {'texture': 'arrow.png', 'rows': `1.5}", "whole number"},
        {"'draw': {'texture': 'arrow.png', 'rows': 2, 'frames': `3}", "only 2 frames"},
        {"'draw': {'texture': `'absent.png'}", "absent.png: No such file"},
        {"'draw': {'texture': `'sheet.json'}", "not a PNG"},
        {"'draw': {'sheet': `'lens.mote.json'}", "lens.mote.json:1:1: a sheet needs"});
}

TEST(faults_inside_expressions)
{
    ASSERT_REFUSED(
        IN_EMITTER("'size': '%s'"), {"1 + `", "ends where a value is expected"},
        {"1 + `* 2", "expected a value"}, {"(1 + 2`", "expected ')'"},
        {"1 `2", "expected an operator"}, {"0`,5", "decimals take a point"},
        {"t `^ 2", "write pow(x, y)"}, {"t `@ 2", "unexpected character"},
        {"t\u00a0*\u00a0`−2", "only ASCII"}, {"`#12", "a colour is"}, {"`1e39", "too large"},
        {"`min(1)", "wrong number of arguments (1); min takes: a b"}, {"wind.`w", "has no 'w'"},
        {"wind `< 1", "only numbers can be compared"}, {"`wind ? 1 : 2", "expected a condition"},
        {"t ? 1`", "expected ':'"}, {"`vec3(1, 2)", "cannot have 2 components"},
        {"[1, 2, 3, 4, `5]", "more than 4"}, {"`parent.size", "'parent' is only for"},
        {"`hash(1, 2)", "unknown function"}, {"`lag", "unknown name"});
    ASSERT_REFUSED(IN_EMITTER("%s"),
                   {"'rate': '`age'", "'age' is not available in an emitter's own keys"},
                   {"'attributes': {'a': 'b', 'b': '1 + `a'}", "'a' depends on itself"});
}

TEST(faults_inside_scripts)
{
    ASSERT_REFUSED(
        IN_EMITTER("'update': ['let a = 1',\n  '%s']"), {"`age = 1", "'age' cannot be changed"},
        {"`wind.x = 1", "'wind' cannot be changed"},
        {"a `= wind", "cannot assign a vector to a number"}, {"a `== 1", "expected '='"},
        {"a = 1 `a = 2", "expected ';' or a new line"}, {"`while (a) a = 0", "no loops"},
        {"`float b = 1", "no loops or types"}, {"let `1 = 2", "expected a name"},
        {"if (a) { a = 2`", "expected '}'"}, {"{ let b = 1 } a = `b", "unknown name 'b'"},
        {"`1 = a", "expected a statement"});
}
