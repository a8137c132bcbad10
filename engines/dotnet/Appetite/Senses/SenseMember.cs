#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Appetite
{
    /// <summary>A member that has <see cref="SenseAttribute"/>. Reading it needs no generated code, and boxes only an enum that is not a field.</summary>
    internal sealed class SenseMember
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly TypeCode code;
        private readonly MethodInfo? method;
        private readonly int offset;
        // Only for an enum.
        private readonly IReadOnlyDictionary<long, string>? valueNames;

        private SenseMember(Type owner, MemberInfo member, string name)
        {
            Name = name;
            Key = KeyOf(name);
            Title = $"[Sense] {owner.Name}.{member.Name}";
            var field = member as FieldInfo;
            method = (member as PropertyInfo)?.GetMethod ?? member as MethodInfo;
            var type = field?.FieldType ?? method?.ReturnType;
            var parameters = method?.GetParameters() ?? Array.Empty<ParameterInfo>();
            // An enum has the code of its underlying type.
            code = Type.GetTypeCode(type);
            TakesTarget = parameters.Length == 1 && parameters[0].ParameterType == typeof(Target);
            bool isNumber = code is TypeCode.Single or TypeCode.Double or TypeCode.Int32 or TypeCode.Boolean;
            if (!isNumber || (parameters.Length > 0 && !TakesTarget) || TakesTarget != name.Contains('.'))
            {
                throw new AppetiteException(
                    Status.BadArgument,
                    $"{Title} must give a float, double, int, bool or an enum of ints, and take nothing, or a Target if it is named \"kind.field\"");
            }
            offset = field is null ? 0 : FieldReader.OffsetOf(owner, field);
            valueNames = type!.IsEnum ? EnumNames.Of(type) : null;
        }

        public string Name { get; }

        public string Key { get; }

        /// <summary>The member as messages name it.</summary>
        public string Title { get; }

        public bool TakesTarget { get; }

        /// <summary>A name without case or underscores, so that `IsTired` matches `is_tired`.</summary>
        public static string KeyOf(string name) => name.Replace("_", "").ToUpperInvariant();

        /// <summary>A base class's members come first, so that a derived class's replace them.</summary>
        public static SenseMember[] Of(Type owner)
        {
            var members = new List<SenseMember>();
            for (var type = owner; type is not null; type = type.BaseType)
            {
                members.InsertRange(0,
                    from member in type.GetMembers(Declared)
                    let sense = member.GetCustomAttribute<SenseAttribute>(inherit: false)
                    where sense is not null
                    select new SenseMember(owner, member, sense.Name ?? member.Name));
            }
            return members.ToArray();
        }

        /// <summary>`numberOf` gives the number that a named value stands for.</summary>
        public Func<float> Reader(object source, Func<string, float> numberOf) => code switch
        {
            _ when valueNames is not null && method is not null => () => numberOf(NameOf(InvokeForEnum(source, null))),
            _ when valueNames is not null => Reader<int>(source, value => numberOf(NameOf(value))),
            TypeCode.Single => Reader<float>(source, value => value),
            TypeCode.Double => Reader<double>(source, value => (float)value),
            TypeCode.Int32 => Reader<int>(source, value => value),
            _ => Reader<bool>(source, value => value ? 1 : 0),
        };

        public Func<Target, float> TargetReader(object source, Func<string, float> numberOf) => code switch
        {
            _ when valueNames is not null => target => numberOf(NameOf(InvokeForEnum(source, new object[] { target }))),
            TypeCode.Single => TargetReader<float>(source, value => value),
            TypeCode.Double => TargetReader<double>(source, value => (float)value),
            TypeCode.Int32 => TargetReader<int>(source, value => value),
            _ => TargetReader<bool>(source, value => value ? 1 : 0),
        };

        /// <summary>This boxes, but Mono binds no `Func&lt;int&gt;` to such a method, and IL2CPP may lack a `Func` of the enum.</summary>
        private int InvokeForEnum(object source, object[]? arguments) => (int)method!.Invoke(source, BindingFlags.DoNotWrapExceptions, null, arguments, null);

        private string NameOf(int value) => EnumNames.Find(valueNames!, value);

        private Func<float> Reader<T>(object source, Func<T, float> convert) where T : unmanaged
        {
            if (method is null)
            {
                return () => convert(FieldReader.Read<T>(source, offset));
            }
            var read = (Func<T>)method.CreateDelegate(typeof(Func<T>), source);
            return () => convert(read());
        }

        private Func<Target, float> TargetReader<T>(object source, Func<T, float> convert)
        {
            var read = (Func<Target, T>)method!.CreateDelegate(typeof(Func<Target, T>), source);
            return target => convert(read(target));
        }
    }
}
