"""A whole random program: a compute shader that is also a runtime test, with its own results in its header."""

from random import Random

from datatypes import FLOAT, HALF, INT, SCALARS, UINT, Type, array, matrix, vector
from expressions import Expressions, invoke, select_part
from statements import Statements, assignment, observation
from syntax import Block, Frame, Function, Place, Statement, TooLong, Variable, whole

INPUTS = [0x9E3779B9, 1, 6, 0xFFFFFFFB, 0x80000000, 11, 0x12345678, 0]
BATCH = 64  # consecutive seeds write different words of `output`, so this many can share a run
MOST_SCALARS = 6  # in a type; a driver's compile time grows with them


def fits_a_buffer(element: Type) -> bool:
    """An element cannot be an array, or a column-major matrix of integers, alone or as a struct's only member."""
    inner = element
    while inner.kind == "struct" and len(inner.parts) == 1:
        inner = inner.parts[0]
    return element.kind != "array" and not (inner.kind == "matrix" and inner.parts[0].scalar == INT)


def values_in(variable: Variable) -> list[Place]:
    """A buffer's elements, or any other variable as a whole."""

    def element(index: int) -> Place:
        return select_part(whole(variable), f"[{index}]", variable.type.parts[index], lambda _: index)

    return [*map(element, range(len(variable.type.parts)))] if variable.type.kind == "buffer" else [whole(variable)]


class Program:
    """`body` computes; `main` sets the globals up before it, and outputs a hash of them and of the trace after it."""

    def __init__(self, seed: int, attempt: int, size: int) -> None:
        self.seed, self.size = seed, size
        self.random = Random(f"{seed}.{attempt}")
        self.types: list[Type] = []
        for index in range(self.random.randint(1, 3)):
            self.add_aggregate(index)
        self.declarations = ["RWStructuredBuffer<uint> output : register(u0);",
                             "StructuredBuffer<uint> input : register(t1);", "static uint trace = 0;"]
        self.input = Variable("input", array(UINT, len(INPUTS)), is_global=True, writable=False)
        self.globals = [self.new_global(index) for index in range(self.random.randint(1, 3))]
        self.functions: list[Function] = []
        for index in range(self.random.randint(1, 3)):
            self.add_function(self.new_function(f"f{index}"), size // 3, self.random.randint(1, 3))
        self.add_function(Function("body", None, False), size, self.random.randint(3, 5))
        self.main = self.new_main()

    def any_type(self) -> Type:
        if self.types and self.random.random() < 0.35:
            return self.random.choice(self.types)
        scalar = self.random.choice(SCALARS)
        return vector(scalar, self.random.choice([1, 1, 1, 1, 2, 2, 3, 4]))

    def add_aggregate(self, index: int) -> None:
        made = None
        while not made or len(made.leaves()) > MOST_SCALARS:
            kind = self.random.choice(["matrix", "array", "array", "array", "struct", "struct", "struct"])
            if kind == "matrix":
                made = matrix(self.random.choice([FLOAT, HALF, INT]), *self.random.choice([(2, 2), (2, 3), (3, 2)]))
            elif kind == "array":
                made = array(self.any_type(), self.random.randint(2, 4))
            else:
                made = Type("struct", f"S{index}", tuple(self.any_type() for _ in range(self.random.randint(1, 3))))
        self.types.append(made)

    def new_global(self, index: int) -> Variable:
        storage, declared = self.random.choice(["static", "groupshared", "buffer"]), self.any_type()
        if storage == "buffer" and fits_a_buffer(declared):
            self.declarations.append(f"RWStructuredBuffer<{declared.name}> stored{index} : register(u{index + 2});")
            return Variable(f"stored{index}", Type("buffer", declared.name, (declared,) * 2), is_global=True)
        storage, name = ("static", f"global{index}") if storage == "static" else ("groupshared", f"shared{index}")
        self.declarations.append(f"{storage} {declared.declare(name)};")
        return Variable(name, declared, is_global=True)

    def new_function(self, name: str) -> Function:
        result = self.any_type()
        is_pure = result.kind != "array" and self.random.random() < 0.25
        returns = is_pure or (result.kind != "array" and self.random.random() < 0.6)
        function = Function(name, result if returns else None, is_pure)
        # Only the last aggregate's methods can name every other.
        if self.types[-1].kind == "struct" and not is_pure and self.random.random() < 0.5:
            function.parameters.append(("this", Variable("this", self.types[-1])))
        for index in range(self.random.randint(1, 3)):
            mode = "in" if is_pure else self.random.choice(["in", "in", "out", "inout", "inout"])
            like_a_global = values_in(self.random.choice(self.globals))[0].type
            declared = like_a_global if self.random.random() < 0.5 else self.any_type()
            function.parameters.append((mode, Variable(f"p{index}", declared)))
        return function

    def builder(self, function: Function, variables: list[Variable], room: int) -> Statements:
        return Statements(Expressions(self.random, function, variables, list(self.functions), room), self.any_type)

    def add_function(self, function: Function, room: int, length: int) -> None:
        # A function that sees few globals can take the others as out arguments.
        seen = [variable for variable in self.globals
                if function.name == "body" or self.random.random() < (0.9 if variable.type.kind == "buffer" else 0.4)]
        known = [parameter for mode, parameter in function.parameters if mode != "out"]
        statements, body = self.builder(function, [self.input, *seen, *known], room), function.body
        variables = statements.make.variables
        for mode, parameter in function.parameters:
            if mode == "out":
                value = statements.held(parameter.type, body)
                body.statements.append(assignment(whole(parameter), value, removable=False))
                variables.append(parameter)
        if function.name == "body":
            for callee in self.functions:
                self.add_call(statements, callee)
        statements.fill(body, length)
        if not function.is_pure:
            kept = [variable for variable in variables if variable.name[0] == "v" or variable.type.kind == "buffer"]
            function.touched |= {variable.name for variable in kept if variable.is_global}
            body.statements += [observation(whole(variable).read(), variable.type) for variable in kept]
        if function.result:
            statements.add_return(body)
        self.functions.append(function)

    @staticmethod
    def add_call(statements: Statements, callee: Function) -> None:
        """Declares variables until the callee has arguments, since a function that is never called tests little."""
        body = statements.function.body
        for _, parameter in [*callee.parameters, *callee.parameters]:
            if call := statements.make.call(callee, 1):
                body.statements.append(statements.use(call, callee.result))
                return
            body.statements.append(statements.declare(parameter.type, statements.make.initializer(parameter.type, 1)))

    def new_main(self) -> Block:
        main = Function("main", None, False)
        statements, body = self.builder(main, [self.input], 0), self.functions[-1]
        for place in (place for variable in self.globals for place in values_in(variable)):
            main.body.statements.append(assignment(place, statements.held(place.type, main.body), False))
        main.body.statements.append(Statement(["body();"], lambda frame: invoke(body, [], frame), False))
        main.body.statements += [observation(whole(variable).read(), variable.type) for variable in self.globals]
        main.body.statements.append(Statement([f"output[{self.seed % BATCH}] = trace;"], lambda _: None, False))
        return main.body

    def evaluate(self) -> int:
        frame = Frame({"input": INPUTS, "trace": 0, "steps": 0})
        frame.globals.update({variable.name: [None] * len(variable.type.parts) for variable in self.globals})
        self.main.run(frame)
        return int(frame.globals["trace"])

    def blocks(self) -> list[Block]:
        bodies = [self.main, *(function.body for function in self.functions)]
        return [block for body in bodies for block in body.nested()]

    def source(self) -> str:
        lines = [f"// The random program of seed {self.seed}.", "// --stage cs_6_2", "// --flags -enable-16bit-types",
                 f"// --buffer input = {' '.join(map(hex, INPUTS))}",
                 f"// --expect output = _*{self.seed % BATCH} {self.evaluate()}"]
        for struct in self.types:
            if struct.kind == "struct":
                lines += [f"struct {struct.name} {{",
                          *(f"    {part.declare(f'm{index}')};" for index, part in enumerate(struct.parts)),
                          *(f"    {method.signature()};" for method in self.functions if method.owner == struct), "};"]
        lines += self.declarations
        for function in self.functions:
            scope = f"{function.owner.name}::" if function.owner else ""
            lines += ["", function.signature(scope), "{", *function.body.lines(), "}"]
        return "\n".join([*lines, "", "[numthreads(1, 1, 1)]", "void main()", "{", *self.main.lines(), "}", ""])


def generate(seed: int, size: int) -> Program:
    attempt = 0
    while True:
        program = Program(seed, attempt, size)
        try:
            program.evaluate()
            return program
        except TooLong:
            attempt += 1
