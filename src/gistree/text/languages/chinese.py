"""Chinese. Words reach these lists in simplified characters, whichever the text uses."""

import re
from dataclasses import replace

import stopwordsiso

from gistree.text.languages import english

# What the library's list lacks, mostly the fillers of speech.
_SPOKEN = """
    其实 觉得 可能 非常 比较 特别 应该 现在 今天 刚才 刚刚 一下 一点 一定 一直 一起 这种
    那种 这块 这边 那边 里面 里边 东西 事情 时候 方面 的话 来讲 来看 看到 看看 知道 认为
    表示 指出 进行 没有 不会 不能 不要 能够 需要 很多 更多 很大 真的 确实 肯定 大概 基本上
    实际上 相当于 包括 包含 所谓 就是说 比如说 也就是说 是不是 有没有 怎么样 这样子 两个 几个 整个 每个 有点
    有个 是从 还要 还会 想要 谢谢 感谢 非常感谢 好的 对吧 我要 我会 我来 我们 他们 之后 之前
    目前 第一个 第二个 第三个 第一 第二 第三 首先 最后 主要 老师 这是 那是 也是 都是 我是
"""

_LEANING = re.compile(
    "但|可是|不过|不過|然而|而且|并且|並且|所以|因此|于是|於是|然后|然後|另外|此外|同时|同時|还有|還有|以及|或者|包括"
    "|因为|因為|比如|例如|也就是|就是|那|这[个些样种也就是]|這[個些樣種也就是]|他|她|它|对[，。]|對[，。]|好[，。的]"
    "|[该該]|第[一二三][种種]|比方|甚至|当然|當然|[为為]什[么麼]"
    # Hosts' and speakers' courtesies, and questions that a transcript ends with a full stop.
    "|.*?(?:大家好|有[请請]|嘉[宾賓]|掌[声聲]|[谢謝]{2}|介[绍紹]一下|第.位是|我叫|[吗嗎呢]。)"
)

# Chinese text borrows English terms freely, so English words are stemmed and stopped here too.
LANGUAGE = replace(
    english.LANGUAGE,
    code="zh",
    stop_words=english.LANGUAGE.stop_words | stopwordsiso.stopwords("zh") | set(_SPOKEN.split()),
    shortest_content_word=2,
    request_words=english.LANGUAGE.request_words | set("总结 概括 描述 介绍 说明 解释 请问 讨论".split()),
    input_words=english.LANGUAGE.input_words
    | set("会议 文章 文件 文档 报告 内容 全文 要点 这次 这篇".split()),
    theme_words=english.LANGUAGE.theme_words | set("意义 作用 关系 看法 观点 态度 背景".split()),
    fact_question=re.compile("多少|多久|哪|[谁誰]|[几幾]|何[时時]|什[么麼][时時]候|[吗嗎]"),
    small_talk=english.LANGUAGE.small_talk
    | set("你好 大家 大家好 再见 对不起 不好意思 抱歉 是的 没错 明白 听到 听见 好吧 嗯嗯 对对".split()),
    personal=english.LANGUAGE.personal | set("我 我们 你 你们 您 咱 咱们 啊 呢 吧 嘛 呃 嗯 哈".split()),
    leaning=_LEANING,
    answer_cues=((re.compile("[为為]什[么麼]|原因"), re.compile("因[为為]|由[于於]|原因|[导導]致")),),
)
