// The binding repeats the header's constants, structs and functions. This shows that they agree.
// Usage: Declarations enfilade.h
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Enfilade;

static class Declarations
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;
    static readonly Type[] Types = typeof(Tables).Assembly.GetTypes();

    static readonly Dictionary<Type, string> Prefixes = new Dictionary<Type, string>
    {
        [typeof(ErrorCode)] = "ERROR", [typeof(Table)] = "TABLE", [typeof(ValueKind)] = "VALUE",
        [typeof(Answer)] = "ANSWER", [typeof(EventKind)] = "EVENT", [typeof(Advice)] = "ADVICE",
        [typeof(Reason)] = "REASON", [typeof(Interruption)] = "INTERRUPTION",
    };

    static readonly Dictionary<Type, string> Scalars = new Dictionary<Type, string>
    {
        [typeof(byte)] = "uint8_t", [typeof(int)] = "int32_t", [typeof(uint)] = "uint32_t",
        [typeof(ulong)] = "uint64_t", [typeof(float)] = "float", [typeof(double)] = "double",
        [typeof(UIntPtr)] = "size_t",
    };

    // A type as the header has it, but with every pointer as a bare star.
    static string InC(Type type)
    {
        if (type.IsEnum) type = Enum.GetUnderlyingType(type);
        if (!type.IsValueType || type == typeof(IntPtr)) return "*";
        if (Scalars.TryGetValue(type, out string scalar)) return scalar;
        return "Enf" + Regex.Replace(type.Name, "^(Raw|Fight)", "");
    }

    static IEnumerable<string> OfBinding()
    {
        foreach (var (type, prefix) in Prefixes)
            foreach (object it in Enum.GetValues(type))
                yield return it.Equals(ErrorCode.Ok) ? "OK = 0" : $"{prefix}{it} = {(uint)it}";

        foreach (Type type in Types.Where(it => it.IsLayoutSequential && it != typeof(Value)))
        {
            var fields = type.GetFields(Any | BindingFlags.Instance).OrderBy(it => it.MetadataToken);
            yield return Line(InC(type), fields.Select(it => $"{InC(it.FieldType)} {it.Name}"));
        }

        var native = Types.Single(it => it.Name == "Native");
        foreach (MethodInfo function in native.GetMethods(Any | BindingFlags.Static))
            yield return Line($"{InC(function.ReturnType)} {function.Name}",
                function.GetParameters().Select(it => InC(it.ParameterType)));
    }

    static IEnumerable<string> OfHeader(string header)
    {
        header = Regex.Replace(header, @"//.*|\b(const|struct) ", "");
        IEnumerable<GroupCollection> Find(string pattern) =>
            Regex.Matches(header, pattern).Select(it => it.Groups);
        var aliases = Find(@"typedef (uint\w+) (\w+);").ToDictionary(it => it[2].Value, it => it[1].Value);
        string TypeOf(string declaration) => declaration.Contains('*') ? "*"
            : aliases.GetValueOrDefault(declaration.Split(' ')[0], declaration.Split(' ')[0]);
        IEnumerable<string> Parts(Group list) =>
            list.Value.Split(',', ';').Select(it => it.Trim()).Where(it => it != "" && it != "void");

        foreach (var it in Find(@"#define ENF_(\w+) (\d+)")) yield return $"{it[1]} = {it[2]}";
        foreach (var it in Find(@"typedef (\w+) \{([^}]*)\}"))
            yield return Line(it[1].Value,
                Parts(it[2]).Select(field => $"{TypeOf(field)} {field.Split(' ', '*').Last()}"));
        foreach (var it in Find(@"(\w+ \*?)(enf_\w+)\(([^)]*)\);"))
            yield return Line($"{TypeOf(it[1].Value)} {it[2]}", Parts(it[3]).Select(TypeOf));
    }

    static string Line(string name, IEnumerable<string> parts) => $"{name}({string.Join(", ", parts)})";

    static int Main(string[] arguments)
    {
        string Plain(string line) => line.Replace("_", "").ToLowerInvariant();
        var header = OfHeader(File.ReadAllText(arguments[0])).Select(Plain).ToList();
        var binding = OfBinding().Select(Plain).ToList();
        var differences = header.Except(binding).Select(it => "only in the header: " + it)
            .Concat(binding.Except(header).Select(it => "only in the binding: " + it)).ToList();
        differences.ForEach(Console.Error.WriteLine);
        Console.WriteLine($"{header.Intersect(binding).Count()} declarations agree with the header");
        return differences.Count == 0 ? 0 : 1;
    }
}
