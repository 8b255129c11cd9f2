"""The practice pages' own words."""

from datetime import date

from examgen.language import Text

WORDS = {
    "site": Text("Pattern Recognition", "模式识别"),
    "skip": Text("Skip to content", "跳到正文"),
    "pages": Text("Pages", "页面导航"),
    "today": Text("Today", "今日"),
    "progress": Text("Progress", "进度"),
    "notebook": Text("Notebook", "错题本"),
    "exam": Text("Mock exam", "模拟考试"),
    "exam_tab": Text("Exam", "模考"),
    "solve": Text("Solve my problem", "解我的题"),
    "solve_tab": Text("Solve", "解题"),
    "welcome": Text("Welcome", "欢迎"),
    "course": Text("My course", "课程设置"),
    "course_explained": Text(
        "Your answers shape each day's plan. You can change them at any time.",
        "每天的学习计划据此安排，以后可以随时修改。",
    ),
    "language": Text("Language", "语言"),
    "topics": Text("Topics on your course", "课程讲授的内容"),
    "notes_only": Text("Leave out what lies beyond the course notes", "不练习讲义以外的拓展内容"),
    "beyond_notes": Text(" (beyond the notes)", "（拓展）"),
    "topics_left_out": Text(
        "Left out of your plan, as beyond the course notes: {topics}.",
        "以下主题是讲义以外的拓展内容，未列入计划：{topics}。",
    ),
    "calculator": Text("calculator needed", "需用计算器"),
    "exam_day": Text("Exam date, if you know it", "考试日期（可不填）"),
    "begin": Text("Make my plan", "生成学习计划"),
    "save": Text("Save", "保存"),
    "plan": Text("Today's plan", "今日计划"),
    "no_exam_day": Text("No exam date is set.", "尚未设置考试日期。"),
    "exam_is": Text("Your exam is {when}.", "考试时间：{when}。"),
    "exam_is_past": Text("Your exam is past, so nothing is due.", "考试已结束，不再安排复习。"),
    "running": Text("Running", "进行中"),
    "minutes_left": Text("{n} min left", "还剩 {n} 分钟"),
    "start": Text("Start", "开始"),
    "carry_on": Text("Carry on", "继续作答"),
    "unfinished": Text("Unfinished", "未完成"),
    "more_due": Text("See all {n} that are due", "查看全部 {n} 道待复习的题"),
    "in_notebook": Text("Missed problems in your notebook: {n}", "错题本中有 {n} 道题待重做"),
    "by_topic": Text("Choose for yourself", "自选练习"),
    "any_in_topic": Text("Practise this topic", "练习本主题"),
    "level": Text("Level", "难度"),
    "level_n": Text("Level {n}", "难度 {n}"),
    "automatic": Text("Suited to me", "自动匹配"),
    "finals_only": Text("As in the exam", "按考试要求作答"),
    "finals_explained": Text(
        "Only the final results are asked. The steps open if you miss.",
        "只问最终结果，方法自选；答错后再展开中间步骤。",
    ),
    "steps_opened": Text(
        "The steps are now open. Work through them to find the slip.",
        "中间步骤已展开，请逐步检查错在哪里。",
    ),
    "minutes": Text("{n} min", "{n} 分钟"),
    "due": Text("Due for review", "该复习了"),
    "weak": Text("Needs work", "有待加强"),
    "new": Text("New", "新题"),
    "review": Text("Keep it fresh", "温故知新"),
    "check": Text("Check", "检查"),
    "next_part": Text("Next part", "下一小题"),
    "hint": Text("Hint", "提示"),
    "method": Text("The method", "解题方法"),
    "worked_example": Text("A worked example", "同类例题"),
    "example_explained": Text("The same problem, on other numbers", "同类例题（数据不同）"),
    "no_example": Text("This question has no other numbers.", "本题没有其他数据可供示范。"),
    "answer": Text("The answer", "本题答案"),
    "cost": Text(
        "This shows the answer to {parts}. What you enter there afterwards will not count as known.",
        "解答中含有 {parts} 的答案，看过之后再作答将不计入掌握程度。",
    ),
    "show_anyway": Text("Show it", "仍要查看"),
    "opened": Text("answer seen", "已看答案"),
    "exposed": Text(
        "This answer has been shown to you, so it no longer counts as known.",
        "本小题的答案已经显示过，再作答不计入掌握程度。",
    ),
    "outdated": Text("to update", "待更新"),
    "outdated_explained": Text(
        "This followed from an answer that you have since changed. Update it, at no cost.",
        "前面的答案已经修改，请相应地更新本小题，不会因此扣分。",
    ),
    "attempt": Text("Attempt {n}", "第 {n} 次作答"),
    "free": Text("This did not cost an attempt.", "本次不计入作答次数。"),
    "fill_first": Text("Fill in the answer first.", "请先把答案填写完整。"),
    "finish": Text("Finish", "结束本题"),
    "confirm_finish": Text(
        "Finish now? Parts that you have not answered count as not known.",
        "确定结束吗？未作答的小题按未掌握计。",
    ),
    "commit": Text("Commit my answer", "提交作答"),
    "commit_explained": Text(
        "Once you commit it you cannot change it. You then see the model answer, and mark yours.",
        "提交后不能再修改。随后显示参考答案，由你对照评分标准自评。",
    ),
    "committed_elsewhere": Text(
        "That answer was already committed in another tab, so this later text does not count:",
        "本题已在另一个标签页中提交，之后写的以下内容不计入作答：",
    ),
    "write_first": Text("Write your answer first.", "请先写下你的回答。"),
    "offer_drawing": Text("Also draw the figure", "加做作图题"),
    "drawing_explained": Text(
        "Optional: draw it on paper, and mark it yourself against the key's figure.",
        "选做：在纸上作图，再对照参考图自评。",
    ),
    "commit_drawing": Text("Done drawing", "作图完毕"),
    "draw_first": Text("Draw it first, and tick the box.", "请先作图，再勾选上面的方框。"),
    "figure_waits": Text(
        "The key's figure comes when the problem ends, since it shows the other answers too.",
        "参考图会透露其他小题的答案，本题结束后再显示。",
    ),
    "drawn": Text("drawn", "已作图"),
    "model_answer": Text("Model answer", "参考答案"),
    "tick_rubric": Text("Tick what your answer has", "对照评分标准，勾选已答出的要点"),
    "save_self_mark": Text("Save my mark", "确认自评"),
    "to_self_mark": Text("to self-mark", "待自评"),
    "self_marked": Text("Self-marked", "自评"),
    "self_marks": Text("Self-marked work", "自评成绩"),
    "self_explained": Text(
        "Your own marks decide reviews and the notebook, but are no part of mastery.",
        "自评成绩只用于安排复习和整理错题本，不计入掌握程度。",
    ),
    "self_seen": Text(
        "You had been shown this answer, so it counts as not known.", "作答前已经看过答案，不计分。"
    ),
    "all_known": Text("All correct", "全部答对"),
    "ended": Text("Finished", "本题已结束"),
    "changed": Text("What changed", "本次变化"),
    "mastery_of": Text("Mastery of {topic}", "“{topic}”掌握程度"),
    "no_evidence": Text(
        "Mastery stays as it was, since you had met this before.",
        "题目此前已经做过，不影响掌握程度。",
    ),
    "next_review": Text("Next review", "下次复习"),
    "next_level": Text("Next level", "下次难度"),
    "kept": Text("kept for a retry", "已收录，待重做"),
    "cleared": Text("cleared", "已移除"),
    "another": Text("Another like this", "再来一道同类题"),
    "next": Text("Next: {title}", "下一题：{title}"),
    "whole_exam": Text("The whole exam", "查看整份试卷"),
    "mastery": Text("Mastery by topic", "各主题掌握程度"),
    "mastery_explained": Text(
        "Weakest first. Recent problems count most. Mastery takes several problems to build, and "
        "fades while a topic is left alone.",
        "薄弱的主题排在前面。越近的练习权重越大；掌握程度要多做几题才能积累起来，长时间不练则会逐渐下降。",
    ),
    "evidence": Text("Problems: {n}", "已练 {n} 题"),
    "unsure": Text("too few to be sure", "题量少，仅供参考"),
    "rising": Text("↗ rising", "↗ 上升"),
    "falling": Text("↘ falling", "↘ 下降"),
    "steady": Text("→ steady", "→ 持平"),
    "latest": Text("Latest results", "最近几次的得分率"),
    "not_started": Text("Not started", "尚未练习"),
    "reviews": Text("Reviews", "复习安排"),
    "nothing_due": Text("No review is planned.", "暂时没有需要复习的题目。"),
    "habits": Text("Your recurring mistakes", "常犯的错误"),
    "no_habits": Text("No mistake has come up twice.", "还没有重复出现的错误。"),
    "times": Text("on {n} problems", "出现在 {n} 道题中"),
    "export": Text("Export my history", "导出练习记录"),
    "notebook_explained": Text(
        "A problem leaves the notebook when a retry is right in every part at the first attempt, "
        "here or on the printed sheet.",
        "重做时每个小题都一次答对，该题即从错题本中移除；在线重做或打印出来做都可以。",
    ),
    "notebook_empty": Text(
        "Nothing here. Problems you miss will be kept for you.",
        "错题本是空的，做错的题目会自动收录。",
    ),
    "why_wrong": Text("Missed", "答错"),
    "why_self": Text("Self-marked, with points missing", "自评未得满分"),
    "why_seen": Text("Answer seen", "看了答案"),
    "why_blank": Text("Left blank", "未作答"),
    "why_unknown": Text("Not every part was right at once", "有小题未能一次答对"),
    "parts_n": Text("{n} of its parts", "{n} 个小题"),
    "from_exam": Text("from a mock exam", "来自模拟考试"),
    "from_paper": Text("from a paper sheet", "来自纸质练习"),
    "retry": Text("Retry", "重做"),
    "on_paper": Text("On paper", "打印重做"),
    "print": Text("Print as a sheet", "打印成试卷"),
    "its_key": Text("Its key", "参考答案"),
    "key_cost": Text(
        "The key shows unfinished problems too, whose answers then no longer count as known.",
        "参考答案也包含尚未做完的题，看过之后再作答不计入掌握程度。",
    ),
    "its_file": Text("Its answers file", "答题文件"),
    "paper_explained": Text(
        "Type your answers into the answers file, and run:", "做完后把答案填入答题文件，再运行："
    ),
    "exam_explained": Text(
        "A paper across your course, marked at the end. Your answers are saved as you type, and the "
        "clock keeps running if you close the page.",
        "试卷覆盖课程的各个主题，交卷后统一评分。答案随输随存；关闭页面后计时不会停止。",
    ),
    "time": Text("Time", "时长"),
    "time_left": Text("Time left", "剩余时间"),
    "days_n": Text("{n} days", "{n} 天"),
    "saved": Text("saved", "已保存"),
    "saving": Text("saving…", "保存中…"),
    "handing_in": Text("handing in; keep this page open", "正在提交，请不要关闭本页"),
    "still_blank": Text("Blank, or with empty cells: {parts}.", "未作答或未填完：{parts}。"),
    "hand_in": Text("Hand in", "交卷"),
    "confirm": Text(
        "Hand in now? You cannot change your answers afterwards.",
        "确定交卷吗？交卷后不能再修改答案。",
    ),
    "earlier_exams": Text("Your exams", "历次考试"),
    "results": Text("Results", "查看成绩"),
    "exam_offline": Text(
        "The server is not answering. Your answers are kept in this browser, and go when it is back.",
        "暂时连接不上服务。答案已保存在本浏览器中，恢复连接后会自动提交。",
    ),
    "sorry": Text("That did not work", "操作未能完成"),
    "not_connected": Text(
        "Not saved yet: there is no connection. Keep this page open.",
        "网络未连接，尚未保存。请不要关闭本页。",
    ),
    "offline": Text(
        "Not saved yet: examgen practice is not answering. Start it again and keep this page open.",
        "尚未保存：连接不上练习服务。请重新启动它，不要关闭本页。",
    ),
}

TOO_LONG = Text(
    "That is too long to take. Go back and shorten it.", "内容过长，无法提交。请返回并删减后重试。"
)
DISK_FULL = Text(
    "Not saved yet: the disk that examgen saves to is full. Keep this page open until some space is freed.",
    "尚未保存：examgen 所在的磁盘已满。腾出空间之前，请不要关闭本页。",
)
_NEAR_DAYS = {-1: Text("yesterday", "昨天"), 0: Text("today", "今天"), 1: Text("tomorrow", "明天")}


def day_text(day: date, today: date) -> Text:
    if near := _NEAR_DAYS.get(days := (day - today).days):
        return near
    if days > 0:
        return Text(f"in {days} days", f"{days} 天后")
    return Text(f"{day.day} {day:%b %Y}", f"{day.year} 年 {day.month} 月 {day.day} 日")
