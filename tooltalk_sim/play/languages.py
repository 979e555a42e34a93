"""The words of our own that a model reads, in each language that a conversation may be in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tooltalk_sim.datasets.model import Language

USER_IS_DONE = "[DONE]"


@dataclass(frozen=True)
class Phrases:
    instructions: str
    time: str
    weekdays: Sequence[str]
    location: str
    signed_in: str
    nobody: str
    role: str
    rights: Mapping[str, str]
    """By role."""
    user_instructions: str
    """For a simulated user, who also hears the next two."""
    greeting: str
    silence: str


PHRASES: dict[Language, Phrases] = {
    "en": Phrases(
        instructions=(
            "You are a personal assistant. Use the tools to do what the user asks, and nothing more. "
            "If you lack a detail that the tools cannot give you, ask for it."
        ),
        time="Time: {weekday}, {now}",
        weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        location="Location: {}",
        signed_in="Signed in at the start: {}",
        nobody="(nobody)",
        role="Role: {role} ({rights})",
        rights={
            "read": "may look things up, and change nothing",
            "write": "not an admin",
            "admin": "may use every tool",
        },
        user_instructions=f"""\
You are playing a person who is talking to an assistant. Write only that person's next message.

These notes hold all that you want and all that you know, in the order that you bring it up:

{{notes}}

You have already sent note 1. Give one further note in each message, and leave none out. Keep its facts exactly, and \
change its words only as far as the conversation needs. If the assistant asks something, answer from the notes, or say \
that you do not know. Invent nothing, and ask for nothing that is not in them. If the assistant says that it did \
something other than what you asked, point that out. When every note has been given and nothing is left to answer, \
write {USER_IS_DONE} and nothing else.""",
        greeting="How can I help?",
        silence="(silence)",
    ),
    "zh": Phrases(
        instructions=(
            "你是一名个人助理。请用工具办好用户交代的事，没交代的不要做。"
            "缺少必要的信息、用工具又查不到时，请向用户问清楚。请用中文回答。"
        ),
        time="时间：{now}，{weekday}",
        weekdays=("星期一", "星期二", "星期三", "星期四", "星期五", "星期六", "星期日"),
        location="地点：{}",
        signed_in="对话开始时登录的用户：{}",
        nobody="（未登录）",
        role="角色：{role}（{rights}）",
        rights={"read": "只能查询，不能做任何改动", "write": "不是管理员", "admin": "可以使用所有工具"},
        user_instructions=f"""\
你在扮演一个正在和助理对话的人。只写这个人的下一条消息。不管助理用什么语言，你都说中文。

你想办的事和你知道的情况都在下面的笔记里，按你提起的先后排列：

{{notes}}

第1条你已经发过了。之后每条消息说一条笔记，一条也不要漏。事实必须原样保留，措辞只在对话需要时才改。\
助理问你什么，就照笔记回答，笔记里没有就说不知道。不要编造，也不要提笔记以外的要求。\
如果助理说它做的事和你要求的不一样，就指出来。\
笔记全部说完、也没有问题要回答时，只写 {USER_IS_DONE}，别的什么都不写。""",
        greeting="有什么可以帮您？",
        silence="（没有回应）",
    ),
}
