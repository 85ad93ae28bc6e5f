//! `rten` reads ONNX, and sentence models are published as safetensors. This names the operators that join a model's
//! tensors, and quantises its matrices; all the arithmetic is `rten`'s.

use rten_onnx::onnx::{
    AttributeProto, AttributeType, DataType, GraphProto, ModelProto, NodeProto, OperatorSetIdProto,
    TensorProto, ValueInfoProto,
};

use crate::weights::{Config, Result, Weights};

/// The sums of word and position vectors, by text, token and dimension.
pub const TOKENS: &str = "tokens";
/// By text and token: 1 for a token, and 0 for padding.
pub const MASK: &str = "mask";

/// Seven bits, since eight overflow on processors without VNNI.
const LARGEST_WEIGHT: f32 = 63.0;

/// The name of a value in the graph.
type Value = String;

struct Graph<'a> {
    proto: GraphProto,
    config: &'a Config,
    weights: &'a Weights,
}

fn integer(name: &str, value: i64) -> AttributeProto {
    AttributeProto {
        name: Some(name.into()),
        i: Some(value),
        r#type: Some(AttributeType::INT),
        ..Default::default()
    }
}

fn float(name: &str, value: f32) -> AttributeProto {
    AttributeProto {
        name: Some(name.into()),
        f: Some(value),
        r#type: Some(AttributeType::FLOAT),
        ..Default::default()
    }
}

impl Graph<'_> {
    fn constant(&mut self, data_type: DataType, shape: &[usize], bytes: Vec<u8>) -> Value {
        let name = format!("constant {}", self.proto.initializer.len());
        self.proto.initializer.push(TensorProto {
            name: Some(name.clone()),
            dims: shape.iter().map(|size| *size as i64).collect(),
            data_type: Some(data_type),
            raw_data: Some(bytes.into()),
            ..Default::default()
        });
        name
    }

    fn floats(&mut self, values: &[f32]) -> Value {
        self.constant(
            DataType::FLOAT,
            &[values.len()],
            values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        )
    }

    fn stored_vector(&mut self, name: &str, length: usize) -> Result<Value> {
        Ok(self.floats(&self.weights.rows(name, 0..1, length)?))
    }

    fn node<const N: usize>(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attributes: &[AttributeProto],
    ) -> [Value; N] {
        let outputs = std::array::from_fn(|output| format!("{operator} {}.{output}", self.proto.node.len()));
        self.proto.node.push(NodeProto {
            domain: (operator == "MultiHeadAttention").then(|| "com.microsoft".into()),
            op_type: Some(operator.into()),
            input: inputs.iter().map(|input| (*input).into()).collect(),
            output: outputs.to_vec(),
            attribute: attributes.to_vec(),
            ..Default::default()
        });
        outputs
    }

    fn apply(&mut self, operator: &str, inputs: &[&str], attributes: &[AttributeProto]) -> Value {
        let [output] = self.node(operator, inputs, attributes);
        output
    }

    fn norm(&mut self, name: &str, input: &str) -> Result<Value> {
        let weight = self.stored_vector(&format!("{name}.LayerNorm.weight"), self.config.hidden_size)?;
        let bias = self.stored_vector(&format!("{name}.LayerNorm.bias"), self.config.hidden_size)?;
        Ok(self.apply(
            "LayerNormalization",
            &[input, &weight, &bias],
            &[float("epsilon", self.config.layer_norm_eps)],
        ))
    }

    /// In bytes, by input and output, and the scale of each output.
    fn quantised_matrix(&mut self, name: &str, (inputs, outputs): (usize, usize)) -> Result<[Value; 2]> {
        let by_output = self.weights.rows(name, 0..outputs, inputs)?;
        let largest = |row: &[f32]| row.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs()));
        let scales: Vec<_> = by_output.chunks(inputs).map(|row| largest(row) / LARGEST_WEIGHT).collect();
        let byte =
            |input: usize, output: usize| (by_output[output * inputs + input] / scales[output]).round() as i8;
        let bytes =
            (0..inputs).flat_map(|input| (0..outputs).map(move |output| byte(input, output).cast_unsigned()));
        Ok([self.constant(DataType::INT8, &[inputs, outputs], bytes.collect()), self.floats(&scales)])
    }

    /// `input` is the values in bytes, their scale and their zero.
    fn linear(&mut self, name: &str, input: &[Value; 3], shape: (usize, usize)) -> Result<Value> {
        let [values, scale, zero] = input;
        let [matrix, matrix_scales] = self.quantised_matrix(&format!("{name}.weight"), shape)?;
        let matrix_zero = self.constant(DataType::INT8, &[], vec![0]);
        let bias = self.stored_vector(&format!("{name}.bias"), shape.1)?;
        let scales = self.apply("Mul", &[scale, &matrix_scales], &[]);
        let product = self.apply("MatMulInteger", &[values, &matrix, zero, &matrix_zero], &[]);
        let product = self.apply("Cast", &[&product], &[integer("to", DataType::FLOAT.0.into())]);
        let product = self.apply("Mul", &[&product, &scales], &[]);
        Ok(self.apply("Add", &[&product, &bias], &[]))
    }

    fn quantised(&mut self, input: &str) -> [Value; 3] {
        self.node("DynamicQuantizeLinear", &[input], &[])
    }

    /// How both halves of a layer end.
    fn output(&mut self, name: &str, inner: &str, width: usize, skipped: &str) -> Result<Value> {
        let inner = self.quantised(inner);
        let dense = self.linear(&format!("{name}.dense"), &inner, (width, self.config.hidden_size))?;
        let sum = self.apply("Add", &[&dense, skipped], &[]);
        self.norm(name, &sum)
    }

    fn layer(&mut self, name: &str, input: &str) -> Result<Value> {
        let (hidden, wide) = (self.config.hidden_size, self.config.intermediate_size);
        let quantised = self.quantised(input);
        let [query, key, value] = ["query", "key", "value"]
            .map(|part| self.linear(&format!("{name}.attention.self.{part}"), &quantised, (hidden, hidden)));
        let heads = integer("num_heads", self.config.num_attention_heads as i64);
        let attended = self.apply("MultiHeadAttention", &[&query?, &key?, &value?, "", MASK], &[heads]);
        let attended = self.output(&format!("{name}.attention.output"), &attended, hidden, input)?;

        let quantised = self.quantised(&attended);
        let widened = self.linear(&format!("{name}.intermediate.dense"), &quantised, (hidden, wide))?;
        let widened = self.apply("Gelu", &[&widened], &[]);
        self.output(&format!("{name}.output"), &widened, wide, &attended)
    }
}

/// Its one output is each token's vector.
pub fn describe(config: &Config, weights: &Weights) -> Result<Vec<u8>> {
    let mut graph = Graph { proto: GraphProto::default(), config, weights };
    let mut hidden = graph.norm("embeddings", TOKENS)?;
    for number in 0..config.num_hidden_layers {
        hidden = graph.layer(&format!("encoder.layer.{number}"), &hidden)?;
    }
    let named = |name: &str| ValueInfoProto { name: Some(name.into()), r#type: None };
    let model = ModelProto {
        ir_version: Some(9),
        opset_import: vec![OperatorSetIdProto { domain: None, version: Some(20) }],
        graph: Some(GraphProto {
            input: vec![named(TOKENS), named(MASK)],
            output: vec![named(&hidden)],
            ..graph.proto
        }),
        ..Default::default()
    };
    model.write_buf().map_err(|error| error.to_string())
}
