#include "grammar/people.hpp"

#include "text/word_set.hpp"

namespace reme {

bool is_given_name(std::string_view word) {
    static const WordSet names{
        "aaron abdul adam adrian ahmed aisha alan albert alex alexander ali alice alicia alison amanda amelia amir amit amy "
        "ana andre andrea andrew andy angela anita ann anna anne anthony antonio arjun arthur ashley barbara ben benjamin "
        "beth betty bob brad brandon brenda brian bruce bruno carl carla carlos carmen carol caroline catherine charles "
        "charlie charlotte chen chloe chris christina christine christopher claire clara claudia colin craig cynthia dan "
        "dana daniel danny dave david deborah dennis derek diana diane diego dmitri donna doug dylan ed eddie edward elena "
        "eli elizabeth ella ellen emily emma eric erica erik erin ethan eva evan fatima felix fernando fiona francesca "
        "fred gabriel gary george gina giulia greg hana hannah hans harry hassan heather helen henry hugo ian ibrahim igor "
        "ingrid irene isaac isabel ivan jack jacob jake james jamie jane janet jason javier jean jeff jen jennifer jenny "
        "jeremy jerry jess jessica jill jim joan joe john jon jonathan jorge jose joseph josh joshua juan judy julia julian "
        "julie justin karen kate katie keith kelly ken kenji kevin kim kyle lars laura lauren leah lee leila lena leo "
        "liam lily linda lisa liz lucas lucy luis luke maria marco marcus margaret marie mario marta martha martin mary "
        "matt matthew maya megan mei melissa mia michael michelle miguel mike mohammed monica muhammad nadia nancy naomi "
        "natalie nathan neil nick nicole nina noah nora olga oliver olivia omar oscar pablo patricia patrick paul paula "
        "pedro pete peter phil pierre priya rachel rahul raj ravi rebecca richard rick rita rob robert roger ron rosa ruth "
        "ryan sally sam samantha samuel sandra sara sarah scott sean sergei sharon simon sofia sophia sophie stefan "
        "stephanie stephen steve steven susan tara ted teresa thomas tim tina todd tom tony tyler vanessa victor vincent "
        "walter wang wei wendy william yuki zach zhang zoe"};
    return names.contains(word);
}

bool is_kin_noun(std::string_view word) {
    static const WordSet kin{
        "mother mom mum father dad parent sister brother sibling wife husband spouse partner girlfriend boyfriend fiance "
        "fiancee son daughter kid child baby grandma grandmother grandpa grandfather grandparent aunt uncle cousin niece "
        "nephew family mother-in-law father-in-law 妈 妈妈 母亲 爸 爸爸 父亲 父母 姐姐 妹妹 哥哥 弟弟 老婆 妻子 老公 丈夫 儿子 女儿 "
        "孩子 奶奶 爷爷 外婆 外公 婆婆 公公 岳母 表姐 表哥 表妹 表弟 女朋友 男朋友"};
    return kin.contains(word);
}

bool is_role_noun(std::string_view word) {
    static const WordSet roles{
        "friend colleague coworker teammate neighbour neighbor roommate flatmate boss manager director head lead chief ceo "
        "cto cfo founder president teacher tutor professor coach mentor student doctor dentist nurse therapist lawyer "
        "accountant landlord landlady rep contact engineer designer analyst assistant intern editor author dr mr mrs ms "
        "朋友 同事 同学 邻居 室友 老板 经理 主管 领导 总监 负责人 老师 班主任 教练 医生 导师 房东 律师 会计"};
    return is_kin_noun(word) || roles.contains(word);
}

}  // namespace reme
