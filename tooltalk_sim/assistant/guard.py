"""Turns a late or crashed call into a message for the model, since an assistant has to go on."""

from dataclasses import dataclass, field

from tooltalk_sim.masking import masked_error
from tooltalk_sim.play.prompting import PromptedWorld, Prompting
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError, ToolTimeoutError
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.faults import IN_DOUBT


@dataclass
class GuardedWorld:
    """Whatever a tool does, the model gets a message that it can act on."""

    prompting: Prompting
    world: Dispatcher
    crashes: list[str] = field(default_factory=list)
    """What the exceptions were, for the log. The model is told less, since they can hold anything."""

    async def dispatch(self, call: Call) -> Outcome:
        try:
            return await PromptedWorld(self.prompting, self.world).dispatch(call)
        except ToolTimeoutError:
            return self.unanswered(call, f"The tool did not answer within {self.world.timeout_s:g} s.")
        except PluginFaultError as fault:
            return self._crashed(call, fault.__cause__ or fault)

    def _crashed(self, call: Call, error: BaseException) -> Outcome:
        self.crashes.append(f"{call.name}: {located(error)}")
        if isinstance(error, TimeoutError | ConnectionError):
            return self.unanswered(call, "The tool could not reach its service.")
        if type(error) in (ValueError, KeyError, LookupError):  # Their subclasses are a library's trouble.
            return self._failed(call, f"The tool failed: {masked_error(error)}. Check the arguments.", retryable=False)
        return self._failed(call, f"The tool is not working ({type(error).__name__}). Tell the user.", retryable=False)

    def unanswered(self, call: Call, why: str) -> Outcome:
        return self._failed(call, why, retryable=True)

    def _own_name(self, call: Call) -> str:
        return next((tool for tool, name in self.prompting.names.items() if name == call.name), call.name)

    def _failed(self, call: Call, message: str, *, retryable: bool) -> Outcome:
        spec = self.world.environment.tools.get(self._own_name(call))
        message = f"{message} {IN_DOUBT}" if spec and spec.is_action else message
        outcome = Outcome(
            name=self._own_name(call), arguments=call.arguments, ok=False, user=self.world.environment.user
        )
        return outcome.replace(error=message, failed_at="run", retryable=retryable)
